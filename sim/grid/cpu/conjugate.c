// Native bodies of the conjugate gradient steps in shaders/grid/pressure/kernels.h.

#include "shaders/grid/pressure/kernels.h"

#include "shaders/grid/pressure/aim.h"
#include "shaders/grid/pressure/begin.h"
#include "shaders/grid/pressure/measure.h"
#include "shaders/grid/pressure/try.h"
#include "sim/grid/cpu/restrict.h"
#include "sim/grid/cpu/strips.h"

NATIVE_PART void clear_sums(lattice l, vec4 *sums, band rows) {
    int first = tile_index(l, 0, rows.first_row / SUM_TILE_HEIGHT);
    int end = tile_index(l, 0, (rows.end_row - 1) / SUM_TILE_HEIGHT + 1);
    memset(&sums[first], 0, (size_t)(end - first) * sizeof *sums);
}

// Adds a strip's new residual and velocity to its tile's sums.
NATIVE_PART void note_strip(sum_params p, const float *residual, const float *velocity, strip s,
                            vec4 *sums) {
    int first = lattice_index(p.grid, 0, s.y);
    const float *inflow = &residual[first];
    const float *u = &velocity[first];
    const float *v = &velocity[first + lattice_size(p.grid)];
    float squares = 0;
    float speeds = 0;
    float sizes = 0;
    float top_speed = 0;
#pragma omp simd reduction(+ : squares, speeds, sizes) reduction(max : top_speed)
    for (int x = s.x; x < s.end; x++) {
        float speed = speed_squared(p, u[x], v[x]);
        squares += inflow[x] * inflow[x];
        speeds += speed;
        sizes += fabsf(inflow[x]);
        top_speed = max(top_speed, speed);
    }
    sums[s.tile] = reduce_pair(sums[s.tile], vec4(squares, speeds, sizes, top_speed));
}

NATIVE_PART void begin_strip(sum_params p, pressure_begin_args k, strip s) {
    int first = lattice_index(p.grid, s.x, s.y);
    int end = first + s.end - s.x;
    float mean = p.has_means ? k.means[s.region] : 0;
    vector_for (int i = first; i < end; i++)
        k.residual[i] = cell_inflow(k.velocity, p.grid, i) - mean;
    if (!s.is_plain) {
        vector_for (int i = first; i < end; i++)
            k.residual[i] = cell_region(k.cells[i]) != 0 ? k.residual[i] : 0;
    }
    if (p.viscous_share > 0) {
        vector_for (int i = first; i < end; i++)
            k.pressure[i] = bounded_pressure(k.pressure[i] + p.viscous_share * k.residual[i]);
    }
}

NATIVE(pressure_begin) {
    lattice l = params.grid;
    clear_sums(l, k.sums, rows);
    for (int y = rows.first_row; y < rows.end_row; y++) {
        int end = y < l.rows ? l.columns : 0;
        for (strip s = {0}; s.end < end;) {
            s = strip_at(l, k.tiles, k.cells, s.end, end, y);
            begin_strip(params, k, s);
            note_strip(params, k.residual, k.velocity, s, k.sums);
        }
        for (int x = end; x <= l.columns; x++)
            clear_ghosts(k.residual, k.search, k.last_search, l, x, y);
        if (ends_tiles(y, rows.end_row))
            restrict_tiles(l, k.residual, params.coarse, k.coarse_residual, y);
    }
}

NATIVE_PART vec4 measure_strip(sum_params p, pressure_measure_args k, strip s, bool is_first,
                               bool is_plain) {
    float with_residual = 0;
    float with_itself = 0;
    float with_direction = 0;
#pragma omp simd reduction(+ : with_residual, with_itself, with_direction)
    for (int x = s.x; x < s.end; x++) {
        products own = cell_products(k.cuts, k.residual, k.search, k.last_search, p, x, s.y,
                                     is_first, is_plain);
        with_residual += own.with_residual;
        with_itself += own.with_itself;
        with_direction += own.with_direction;
    }
    return vec4(with_residual, with_itself, with_direction, 0);
}

NATIVE_PART void measure_rows(sum_params p, pressure_measure_args k, band rows) {
    lattice l = p.grid;
    int end = measured_end(l.columns, l.wraps.x);
    int end_row = min(rows.end_row, measured_end(l.rows, l.wraps.y));
    region_adder adder = {k.totals, .scale = vec4(1, 1, 1, 0) / product_unit(*k.progress)};
    for (int y = rows.first_row; y < end_row; y++) {
        for (strip s = {0}; s.end < end;) {
            s = strip_at(l, k.tiles, k.cells, s.end, end, y);
#define MEASURE(is_first, is_plain)                                                                \
    region_adder_add(&adder, s.region, measure_strip(p, k, s, is_first, is_plain))
            CALL_WITH_CONSTANTS(MEASURE, p.is_first, s.is_plain);
        }
        if (ends_tiles(y, end_row))
            region_adder_empty(&adder);
    }
}

NATIVE(pressure_measure) {
    if (k.progress->is_done == 0)
        measure_rows(params, k, rows);
}

NATIVE(pressure_try) {
    if (k.progress->is_done == 1)
        return;
    lattice l = params.grid;
    pressure_measure_args measured = {k.progress,    k.tiles,  k.cells,    k.cuts,
                                      k.last_search, k.search, k.residual, k.totals};
    measure_rows(params, measured, rows);

    int end_row = min(rows.end_row, l.rows);
    for (int y = rows.first_row; y < end_row; y++) {
        float *row = &k.leftover[lattice_index(l, 0, y)];
        vector_for (int x = 0; x < l.columns; x++)
            row[x] =
                cell_leftover(k.cuts, k.residual, k.search, k.last_search, params, x, y, false);
        row[l.columns] = 0;
        if (ends_tiles(y, end_row))
            restrict_tiles(l, k.leftover, params.coarse, k.coarse_residual, y);
    }
}

NATIVE_PART bool has_no_totals(const fixed_sum *totals, int region) {
    static const fixed_sum nothing[3];
    return memcmp(&totals[3 * region], nothing, sizeof nothing) == 0;
}

NATIVE(pressure_aim) {
    for (int region = 0; region < params.region_count && k.progress->is_done == 0; region++) {
        // Most of the regions that there may be do not exist.
        if (has_no_totals(k.totals, region) && has_no_totals(k.tried_totals, region))
            k.steps[region] = (vec4){0};
        else
            k.steps[region] = aim(k.totals, k.tried_totals, params, region,
                                  product_unit(*k.progress), k.steps[region]);
    }
}

NATIVE_PART void update_cells(sum_params p, pressure_update_args k, strip s, move m) {
    int first = lattice_index(p.grid, 0, s.y);
    int plane = lattice_size(p.grid);
    vector_for (int x = s.x; x < s.end; x++) {
        int i = first + x;
        float left = push(k.cuts, k.search, k.last_search, p, m, 0, x, s.y);
        float right = push(k.cuts, k.search, k.last_search, p, m, 0, x + 1, s.y);
        float bottom = push(k.cuts, k.search, k.last_search, p, m, 1, x, s.y);
        float top = push(k.cuts, k.search, k.last_search, p, m, 1, x, s.y + 1);
        float direction = heading(k.search, k.last_search, p, m, i);
        k.velocity[i] += left;
        k.velocity[i + plane] += bottom;
        k.residual[i] += (left - right) + (bottom - top);
        k.pressure[i] = bounded_pressure(k.pressure[i] +
                                         (m.size * direction + owed_at(k.last_search, p, m, i)));
        if (!m.is_first)
            k.search[i + plane] = direction;
    }
}

// A ghost holds a face on the right or the top edge.
NATIVE_PART void update_ghost(sum_params p, pressure_update_args k, int x, int y) {
    int i = lattice_index(p.grid, x, y);
    move m = move_of(k.steps[cell_region(k.cells[i])], p.is_first, false);
    unrolled_for (int axis = 0; axis < 2; axis++)
        k.velocity[face_index(p.grid, axis, x, y)] +=
            push(k.cuts, k.search, k.last_search, p, m, axis, x, y);
}

NATIVE(pressure_update) {
    if (k.progress->is_done == 1)
        return;
    lattice l = params.grid;
    clear_sums(l, k.sums, rows);
    for (int y = rows.first_row; y < rows.end_row; y++) {
        int end = y < l.rows ? l.columns : 0;
        for (strip s = {0}; s.end < end;) {
            s = strip_at(l, k.tiles, k.cells, s.end, end, y);
#define UPDATE(is_first, is_plain)                                                                 \
    update_cells(params, k, s, move_of(k.steps[s.region], is_first, is_plain))
            CALL_WITH_CONSTANTS(UPDATE, params.is_first, s.is_plain);
            note_strip(params, k.residual, k.velocity, s, k.sums);
        }
        for (int x = end; x <= l.columns; x++)
            update_ghost(params, k, x, y);
        if (ends_tiles(y, rows.end_row))
            restrict_tiles(l, k.residual, params.coarse, k.coarse_residual, y);
    }
}
