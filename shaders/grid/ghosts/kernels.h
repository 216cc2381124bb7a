// The kernels that fill a lattice's ghosts. A row is an edge, and an item is a place along it, from
// the ghost before the first cell to the one after the last.
#ifndef SHADERS_GRID_GHOSTS_KERNELS_H
#define SHADERS_GRID_GHOSTS_KERNELS_H

#include "shaders/common/kernel.h"
#include "shaders/grid/body.h"

STRUCT(wrap_params) {
    lattice grid;
    int planes;
};

// Beyond an edge that is not joined: see beside.h. In most steps, the kernel that writes the faces
// does this too.
#define ghosts_mirror_BUFFERS(IN, OUT) IN(0, body, bodies) OUT(1, float, values)
KERNEL(ghosts_mirror, lattice, 64, 1)

// Beyond an edge that is joined: the values from the other side of the world.
#define ghosts_wrap_BUFFERS(IN, OUT) OUT(0, float, values)
KERNEL(ghosts_wrap, wrap_params, 64, 1)

STRUCT(ghost) {
    int x;
    int y;
};

FORMULA ghost ghost_at(lattice l, int which_edge, int item) {
    ghost g;
    g.x = which_edge >= 2 ? item - 1 : which_edge == 0 ? -1 : l.columns;
    g.y = which_edge < 2 ? item - 1 : which_edge == 2 ? -1 : l.rows;
    return g;
}

#endif
