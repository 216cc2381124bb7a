// Native bodies of the multigrid cycle in shaders/grid/pressure/kernels.h, but for pressure_relax.

#include "shaders/grid/pressure/kernels.h"

#include "shaders/grid/pressure/coarsen.h"
#include "shaders/grid/pressure/transfer.h"
#include "shaders/grid/pressure/weigh.h"
#include "sim/compute/native.h"

enum {
    MAX_LEVELS = 16
};

NATIVE(pressure_weigh) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            weigh_faces(k.cuts, k.x_weights, k.y_weights, params, x, y);
    }
}

NATIVE(pressure_coarsen) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            coarsen_faces(k.x_weights, k.y_weights, params, x, y);
    }
}

NATIVE_PART void restrict_rows(level_params p, float *residual, int first_row, int end_row) {
    for (int y = first_row; y < end_row; y++) {
        const float *fine = &residual[lattice_index(p.fine.cells, 0, 2 * y)];
        float *coarse = &residual[lattice_index(p.coarse.cells, 0, y)];
        vector_for (int x = 0; x < p.coarse.cells.columns; x++)
            coarse[x] = CHILDREN_SUM(fine, 2 * x, p.fine.cells.stride);
    }
}

NATIVE(pressure_restrict) {
    if (k.progress->is_done == 0)
        restrict_rows(params, k.residual, rows.first_row, rows.end_row);
}

NATIVE_PART void wrap_level(lattice l, float *z) {
    for (int n = 0; n < max(l.columns, l.rows) && l.wraps.x + l.wraps.y > 0; n++)
        WRAP_LINE(z, l, n);
}

NATIVE_PART void interpolate_level(level_params p, pressure_summit_args k) {
    lattice l = p.fine.cells;
    for (int y = 0; y < l.rows; y++) {
        for (int x = 0; x < l.columns; x++) {
            kinship kin = kinship_of(p, x, y);
            k.correction[lattice_index(l, x, y)] =
                level_is_coarsest(p.fine)
                    ? 0
                    : INTERPOLATED(k.correction, k.x_weights, k.y_weights, kin);
        }
    }
    wrap_level(l, k.correction);
}

NATIVE_PART void half_sweep(lattice l, pressure_summit_args k, int colour) {
    float *z = k.correction;
    for (int y = 0; y < l.rows; y++) {
        int row_end = lattice_index(l, l.columns, y);
        for (int i = lattice_index(l, (y + colour) & 1, y); i < row_end; i += 2) {
            float left = k.x_weights[i];
            float right = k.x_weights[i + 1];
            float below = k.y_weights[i];
            float above = k.y_weights[i + l.stride];
            float excess = k.residual[i] + left * (z[i - 1] - z[i]) + right * (z[i + 1] - z[i]) +
                           below * (z[i - l.stride] - z[i]) + above * (z[i + l.stride] - z[i]);
            z[i] += relaxation_rate(left, right, below, above) * excess;
        }
    }
    wrap_level(l, z);
}

NATIVE(pressure_summit) {
    if (k.progress->is_done == 1)
        return;

    level_params pairs[MAX_LEVELS] = {params};
    int height = 0;
    for (; !level_is_coarsest(pairs[height].fine); height++) {
        level coarse = pairs[height].coarse;
        restrict_rows(pairs[height], k.residual, 0, coarse.cells.rows);
        pairs[height + 1] = (level_params){coarse, level_coarser(coarse), params.metric};
    }

    for (; height >= 0; height--) {
        interpolate_level(pairs[height], k);
        for (int i = 0; i < 2 * SWEEPS; i++)
            half_sweep(pairs[height].fine.cells, k, i & 1);
    }
}
