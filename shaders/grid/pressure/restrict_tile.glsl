// Sums a tile's residual onto the levels after it, in `coarse_residual`.
#include "shaders/grid/pressure/transfer.h"

// Each level after the one before.
shared float restricted[SUM_TILE_WIDTH * SUM_TILE_HEIGHT * 4 / 3];

// For the cell that is `tile_cell(row)`. Beyond the lattice the value must be zero.
void hold_residual(int row, float value) {
    uint y = gl_LocalInvocationID.y * ROWS_EACH + row;
    restricted[y * SUM_TILE_WIDTH + gl_LocalInvocationID.x] = value;
}

// Every invocation calls.
void restrict_tile(lattice coarse) {
    uint first = 0;
    unrolled_for (int height = 1; height <= RESTRICTED_LEVELS; height++) {
        uvec2 size = uvec2(SUM_TILE_WIDTH, SUM_TILE_HEIGHT) >> height;
        uint next = first + 4 * size.x * size.y;
        barrier();
        for (uint n = gl_LocalInvocationIndex; n < size.x * size.y; n += 4 * SUM_TILE_WIDTH) {
            uvec2 in_tile = uvec2(n % size.x, n / size.x);
            uint child = first + 4 * size.x * in_tile.y + 2 * in_tile.x;
            float sum = CHILDREN_SUM(restricted, child, 2 * size.x);
            restricted[next + n] = sum;
            ivec2 at = OWN_GROUP * ivec2(size) + ivec2(in_tile);
            if (at.x < coarse.columns && at.y < coarse.rows)
                coarse_residual[lattice_index(coarse, at.x, at.y)] = sum;
        }
        first = next;
        coarse = lattice_coarser(coarse);
    }
}
