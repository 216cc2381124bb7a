// The parameters of advection: the grid whose velocity carries, and the lattice that is carried.
#ifndef SHADERS_GRID_CARRIER_H
#define SHADERS_GRID_CARRIER_H

#include "shaders/grid/edges.h"

STRUCT(carrier) {
    lattice grid;
    lattice carried;
    vec2 refinement;    // Carried cells for each of the grid's.
    vec2 coarsening;    // Its inverse.
    uint passing_edges; // Beyond which there is none of what is carried.
    float has_solids;   // 0 or 1.
};

FORMULA bool is_refined(carrier c) {
    return c.carried.columns != c.grid.columns || c.carried.rows != c.grid.rows;
}

FORMULA bool has_wraps(carrier c) {
    return c.grid.wraps.x + c.grid.wraps.y > 0.0f;
}

// These give back the same carrier, if it is as they say. The compiler then knows that too, and
// leaves out the scaling, or the going round the world, from every sample.

FORMULA carrier without_wraps(carrier c) {
    c.grid.wraps = vec2(0.0f, 0.0f);
    c.carried.wraps = vec2(0.0f, 0.0f);
    return c;
}

FORMULA carrier without_passing_edges(carrier c) {
    c.passing_edges = 0u;
    return c;
}

FORMULA carrier on_own_grid(carrier c) {
    c.carried = c.grid;
    c.refinement = vec2(1.0f, 1.0f);
    c.coarsening = vec2(1.0f, 1.0f);
    return c;
}

#endif
