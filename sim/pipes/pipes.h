// Liquid that creeps through a flat network, by Darcy's law or along a painted map.
#pragma once

#include "sim/solver.h"

// In the order of the kind's fields.
typedef enum pipes_field {
    PIPES_DYE,
    PIPES_VELOCITY,
    PIPES_PRESSURE,
    PIPES_SOLID,
    PIPES_FLOW_MAP,
} pipes_field;

extern const solver_type pipes_solver;
