// Sums are taken over tiles, which cover the cells and the ghosts after them. On a GPU, a workgroup
// of 64 by 4 invocations covers one.
//
// One word a tile spares kernels from reading the words of its cells. It holds the region of all
// that are open, or MIXED_REGIONS, and whether the tile is plain: away from the edges, with every
// face wholly open.
#ifndef SHADERS_GRID_SUM_TILE_H
#define SHADERS_GRID_SUM_TILE_H

#include "shaders/common/kernel.h"
#include "shaders/common/lattice.h"
#include "shaders/common/reduce.h"

#define SUM_TILE_WIDTH 64
#define SUM_TILE_HEIGHT 16

#define MIXED_REGIONS (-1)

FORMULA int tile_make(int region, bool is_plain) {
    return 2 * region + (is_plain ? 1 : 0);
}

FORMULA int tile_region(int tile) {
    return tile >> 1;
}

FORMULA bool tile_is_plain(int tile) {
    return (tile & 1) == 1;
}

FORMULA int tile_index(lattice l, int column, int row) {
    return row * (l.columns / SUM_TILE_WIDTH + 1) + column;
}

FORMULA int tile_count(lattice l) {
    return tile_index(l, 0, l.rows / SUM_TILE_HEIGHT + 1);
}

#ifdef GLSL
#define ROWS_EACH (SUM_TILE_HEIGHT / 4)

int own_tile(lattice l) {
    return tile_index(l, OWN_GROUP.x, OWN_GROUP.y);
}

ivec2 tile_cell(int row) {
    int first_row = OWN_GROUP.y * SUM_TILE_HEIGHT + int(gl_LocalInvocationID.y) * ROWS_EACH;
    return ivec2(gl_GlobalInvocationID.x, first_row + row);
}
#endif

#endif
