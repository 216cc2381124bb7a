// Native bodies of shaders/probe/kernels.h.

#include "shaders/probe/kernels.h"

#include "shaders/probe/measure.h"
#include "sim/compute/native.h"

NATIVE_PART vec4 measure_patch(patch_params on, probe_measure_args k, probe_patch p) {
    if (p.is_point)
        return measure_point(k.values, k.cells, on, p);

    vec4 total = NOTHING_FOUND;
    for (int y = p.reach.y0; y < p.reach.y1; y++) {
        vec4 row = NOTHING_FOUND;
        for (int x = p.reach.x0; x < p.reach.x1; x++)
            row = reduce_pair(row, measure_cell(k.values, k.cells, k.pool, on, p, x, y));
        total = reduce_pair(total, row);
    }
    return total;
}

NATIVE(probe_measure) {
    for (int i = params.first_patch + rows.first_row; i < params.first_patch + rows.end_row; i++)
        k.results[i] = measure_patch(params, k, k.patches[i]);
}

NATIVE_PART float row_peak(const float *values, field_view view, int y, float peak) {
    const float *row = &values[lattice_index(view.cells, 0, y) * view.floats_per_cell];
    for (int c = 0; c < view.channel_count; c++) {
#pragma omp simd reduction(max : peak)
        for (int x = 0; x < view.cells.columns; x++)
            peak = max(fabsf(VIEW_VALUE(row, view, x, c)), peak);
    }
    return peak;
}

NATIVE(probe_peak) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        float so_far = y % PEAK_ROWS == 0 ? 0 : k.peaks[y / PEAK_ROWS];
        k.peaks[y / PEAK_ROWS] = row_peak(k.values, params.view, y, so_far);
    }
}

NATIVE(probe_scale) {
    float peak = 0;
    for (int i = 0; i < params.peak_count; i++)
        peak = max(k.peaks[i], peak);
    *k.step_size = step_for_peak(peak, params.finest_step);
}

NATIVE(probe_quantise) {
    field_view view = params.view;
    int channels = view.channel_count;
    float per_step = 1 / *k.step_size;
    for (int y = rows.first_row; y < rows.end_row; y++) {
        const float *row = &k.values[lattice_index(view.cells, 0, y) * view.floats_per_cell];
        int16_t *elements = (int16_t *)&k.elements[y * rows.width * channels];
        memset(&elements[(2 * rows.width - 1) * channels], 0, (size_t)channels * sizeof *elements);
        for (int c = 0; c < channels; c++) {
            vector_for (int x = 0; x < view.cells.columns; x++)
                elements[x * channels + c] =
                    (int16_t)quantise(VIEW_VALUE(row, view, x, c), per_step);
        }
    }
}
