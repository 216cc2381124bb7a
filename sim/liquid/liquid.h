// A liquid of particles, moved by weakly compressible SPH. shaders/liquid has the method.
#pragma once

#include "sim/solver.h"

// In the order of the kind's fields.
typedef enum liquid_field {
    LIQUID_ID,
    LIQUID_POSITION,
    LIQUID_VELOCITY,
    LIQUID_DENSITY,
    LIQUID_PRESSURE,
    LIQUID_NEIGHBORS,
    LIQUID_DYE,
    LIQUID_BOUNDARY,
} liquid_field;

extern const solver_type liquid_solver;
