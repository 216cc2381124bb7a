// Particles that are drawn to attractors, or boids that flock.
#pragma once

#include "sim/solver.h"

// In the order of the kind's fields.
typedef enum swarm_field {
    SWARM_ID,
    SWARM_POSITION,
    SWARM_VELOCITY,
    SWARM_AGE,
    SWARM_PHASE,
    SWARM_NEIGHBORS,
    SWARM_DENSITY_MAP,
} swarm_field;

extern const solver_type swarm_solver;
