// The grid solver: Stam's stable fluids (1999) for the incompressible Navier-Stokes equations,
//
//     du/dt + (u . grad) u = -grad p / density + viscosity laplacian u + f,    div u = 0,
//
// on a staggered grid that walls cut, carrying dye on a finer one.
#pragma once

#include "sim/solver.h"

typedef enum grid_field {
    GRID_DYE,
    GRID_VELOCITY,
    GRID_PRESSURE,
    GRID_DIVERGENCE,
    GRID_VORTICITY,
    GRID_SOLID,
} grid_field;

extern const solver_type grid_solver;
