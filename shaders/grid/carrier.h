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

#endif
