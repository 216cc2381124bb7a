// Native bodies of shaders/grid/maze/kernels.h.

#include "shaders/grid/maze/kernels.h"

#include "shaders/grid/maze/spread.h"
#include "sim/compute/native.h"

NATIVE(maze_gather) {
    float per_unit = 1 / sqrtf(k.progress->remaining);
    for (int y = rows.first_row; y < rows.end_row && k.progress->is_done == 0; y++) {
        int first = lattice_index(params, 0, y);
        float sum = 0;
        // The ghost at the row's end has no label, and so ends the last run.
        for (int i = first; i < first + rows.width; i++) {
            sum += k.residual[i];
            if (k.labels[i + 1] == k.labels[i])
                continue;
            if (k.labels[i] != 0)
                FIXED_ADD(k.totals[k.labels[i]], sum * per_unit);
            sum = 0;
        }
    }
}

NATIVE(maze_spread) {
    lattice l = params.fine.cells;
    for (int y = rows.first_row; y < rows.end_row; y++) {
        int first = lattice_index(l, 0, y);
        memcpy(&k.aside[first], &k.residual[first], (size_t)rows.width * sizeof(float));
        for (int x = 0; x < rows.width; x++) {
            // Within a chunk the pressure is level. A ghost has no label, so an edge is not within.
            const int *label = &k.labels[first + x];
            int others = (label[-1] ^ *label) | (label[1] ^ *label) | (label[-l.stride] ^ *label) |
                         (label[l.stride] ^ *label);
            if (others != 0 && *label != 0)
                k.residual[first + x] +=
                    inflow_from_chunks(k.labels, k.potentials, k.cuts, params, x, y);
        }
    }
}

NATIVE(maze_merge) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        int first = lattice_index(params, 0, y);
        memcpy(&k.residual[first], &k.aside[first], (size_t)rows.width * sizeof(float));
        for (int i = first; i < first + rows.width; i++)
            k.correction[i] += k.potentials[k.labels[i]];
    }
}
