// The grid solver: Stam's stable fluids (1999) for the incompressible Euler equations,
//
//     du/dt + (u . grad) u = -grad p / density + f,    div u = 0,
//
// on a staggered grid, carrying dye on a finer one.
#pragma once

#include "sim/solver.h"

typedef enum grid_field {
    GRID_DYE,
    GRID_VELOCITY,
} grid_field;

extern const solver_type grid_solver;
