// Native bodies of shaders/grid/regions/kernels.h.

#include "shaders/grid/regions/kernels.h"

#include "shaders/grid/regions/mean.h"
#include "sim/grid/cpu/strips.h"

NATIVE_PART vec4 sum_strip(mean_params p, regions_sum_args k, strip s) {
    int first = lattice_index(p.grid, 0, s.y);
    float sum = 0;
    float count = 0;
    float touching = 0;
#pragma omp simd reduction(+ : sum, count, touching)
    for (int x = s.x; x < s.end; x++) {
        float share = cell_region(k.cells[first + x]) != 0;
        sum += share * k.values[first + x];
        count += share;
        touching += share * touches_open_edge(p, x, s.y);
    }
    return vec4(sum, count, touching, 0);
}

NATIVE(regions_sum) {
    region_adder adder = {k.totals, .scale = vec4(1 / params.unit, 1, 1, 0)};
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (strip s = {0}; s.end < rows.width;) {
            s = strip_at(params.grid, k.tiles, k.cells, s.end, rows.width, y);
            region_adder_add(&adder, s.region, sum_strip(params, k, s));
        }
        if (ends_tiles(y, rows.end_row))
            region_adder_empty(&adder);
    }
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
