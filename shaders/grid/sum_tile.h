// Sums are taken over tiles. On a GPU, a workgroup of 64 by 4 invocations covers one.
#ifndef SHADERS_GRID_SUM_TILE_H
#define SHADERS_GRID_SUM_TILE_H

#include "shaders/common/lattice.h"
#include "shaders/common/reduce.h"

#define SUM_TILE_WIDTH 64
#define SUM_TILE_HEIGHT 16

#ifdef GLSL
#define ROWS_EACH (SUM_TILE_HEIGHT / 4)

ivec2 tile_cell(int row) {
    return ivec2(gl_GlobalInvocationID.x,
                 gl_WorkGroupID.y * SUM_TILE_HEIGHT + gl_LocalInvocationID.y * ROWS_EACH + row);
}
#endif

#endif
