// Native bodies of shaders/grid/regions/kernels.h.

#include "shaders/grid/regions/kernels.h"

#include "shaders/grid/regions/mean.h"
#include "sim/grid/cpu/region_sum.h"

typedef struct summed_values {
    mean_params params;
    const float *values;
} summed_values;

NATIVE_PART void sum_values(const void *context, strip along, const float *shares, column_sums *s) {
    mean_params p = ((const summed_values *)context)->params;
    const float *values =
        &((const summed_values *)context)->values[lattice_index(p.grid, along.x, along.y)];
    vector_for (int i = 0; i < along.length; i++) {
        s->first[i] += shares[i] * values[i];
        s->second[i] += shares[i];
        s->third[i] += shares[i] * touches_open_edge(p, along.x + i, along.y);
    }
}

NATIVE(regions_sum) {
    lattice l = params.grid;
    region_job job = {l, k.cells, k.totals, l.columns, l.rows, vec4(1 / params.unit, 1, 1, 0)};
    sum_by_region(job, rows, sum_values, &(summed_values){params, k.values});
}

NATIVE(regions_mean) {
    for (int region = 0; region < params.region_count; region++)
        k.means[region] = region_mean(k.totals, params, region);
}

NATIVE(regions_level) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        int first = lattice_index(params.grid, 0, y);
        for (int i = first; i < first + rows.width; i++)
            k.values[i] -= k.means[cell_region(k.cells[i])];
    }
}
