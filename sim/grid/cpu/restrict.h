// Sums rows of a residual onto coarser levels.
#pragma once

#include "shaders/grid/pressure/kernels.h"

#include "shaders/grid/pressure/transfer.h"
#include "sim/compute/native.h"

// The ghost after an odd number of columns must hold zero. That after the rows may not yet.
NATIVE_PART void restrict_row(lattice fine, const float *source, lattice coarse, float *target,
                              int y) {
    const float *children = &source[lattice_index(fine, 0, 2 * y)];
    float *parents = &target[lattice_index(coarse, 0, y)];
    if (2 * y + 1 < fine.rows) {
        vector_for (long x = 0; x < coarse.columns; x++)
            parents[x] = CHILDREN_SUM(children, 2 * x, fine.stride);
    } else {
        vector_for (long x = 0; x < coarse.columns; x++)
            parents[x] = children[2 * x] + children[2 * x + 1];
    }
}

// For the row of tiles that holds row `y`.
NATIVE_PART void restrict_tiles(lattice fine, const float *source, lattice coarse, float *target,
                                int y) {
    for (int height = 1; height <= RESTRICTED_LEVELS; height++) {
        int count = SUM_TILE_HEIGHT >> height;
        int first = y / SUM_TILE_HEIGHT * count;
        for (int row = first; row < min(first + count, coarse.rows); row++)
            restrict_row(fine, source, coarse, target, row);
        source = target;
        fine = coarse;
        coarse = lattice_coarser(coarse);
    }
}
