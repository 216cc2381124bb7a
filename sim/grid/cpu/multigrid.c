// Native bodies of the multigrid cycle in shaders/grid/pressure/kernels.h, up to its summit.

#include "shaders/grid/pressure/kernels.h"

#include "shaders/grid/pressure/judge.h"
#include "shaders/grid/pressure/relax.h"
#include "sim/grid/cpu/restrict.h"

NATIVE(pressure_restrict) {
    for (int y = rows.first_row; y < rows.end_row; y += SUM_TILE_HEIGHT)
        restrict_tiles(params.fine.cells, k.residual, params.coarse.cells, k.coarse_residual, y);
}

NATIVE_PART void wrap_level(lattice l, float *z) {
    for (int n = 0; n < max(l.columns, l.rows) && l.wraps.x + l.wraps.y > 0; n++)
        WRAP_LINE(z, l, n);
}

NATIVE_PART void interpolate_level(level_params p, pressure_summit_args k) {
    lattice l = p.fine.cells;
    for (int y = 0; y < l.rows; y++) {
        for (int x = 0; x < l.columns; x++) {
            kinship kin = kinship_of_cell(p, x, y);
            k.correction[lattice_index(l, x, y)] =
                level_is_coarsest(p.fine)
                    ? 0
                    : INTERPOLATED(k.correction, k.x_weights, k.y_weights, kin);
        }
    }
    wrap_level(l, k.correction);
}

NATIVE_PART void half_sweep(lattice l, pressure_summit_args k, int which) {
    float *z = k.correction;
    for (int y = 0; y < l.rows; y++) {
        int row_end = lattice_index(l, l.columns, y);
        for (int i = lattice_index(l, (y + which) & 1, y); i < row_end; i += 2) {
            float left = k.x_weights[i];
            float right = k.x_weights[i + 1];
            float below = k.y_weights[i];
            float above = k.y_weights[i + l.stride];
            float excess = k.residual[i] + left * (z[i - 1] - z[i]) + right * (z[i + 1] - z[i]) +
                           below * (z[i - l.stride] - z[i]) + above * (z[i + l.stride] - z[i]);
            z[i] += relaxation(which) * relaxation_rate(left, right, below, above) * excess;
        }
    }
    wrap_level(l, z);
}

NATIVE_PART void cycle_from(level_params base, pressure_summit_args k) {
    level_params pairs[SUMMIT_LEVELS] = {base};
    int height = 0;
    for (; !level_is_coarsest(pairs[height].fine); height++) {
        level coarse = pairs[height].coarse;
        for (int y = 0; y < coarse.cells.rows; y++)
            restrict_row(pairs[height].fine.cells, k.residual, coarse.cells, k.residual, y);
        pairs[height + 1] = (level_params){coarse, level_coarser(coarse), base.metric};
    }

    for (; height >= 0; height--) {
        interpolate_level(pairs[height], k);
        for (int i = 0; i < HALF_SWEEPS; i++)
            half_sweep(pairs[height].fine.cells, k, i);
    }
}

NATIVE(pressure_summit) {
    if (was_done(*k.progress, params))
        return;
    vec4 total = {0};
    for (int i = 0; i < params.tile_count; i++)
        total = reduce_pair(total, k.sums[i]);
    *k.progress = judge(*k.progress, params, total);
    if (k.progress->is_done == 0 && !params.only_judges)
        cycle_from(params.levels, k);
}
