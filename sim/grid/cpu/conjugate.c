// Native bodies of the conjugate gradient steps in shaders/grid/pressure/kernels.h.

#include "shaders/grid/pressure/kernels.h"

#include "shaders/grid/pressure/measure.h"
#include "sim/compute/native.h"

// Sums are gathered for each column of a tile, so that the loops over a row carry nothing.
typedef struct column_sums {
    float first[SUM_TILE_WIDTH];
    float second[SUM_TILE_WIDTH];
    float third[SUM_TILE_WIDTH];
    float largest[SUM_TILE_WIDTH];
} column_sums;

// Adds one row of a tile, which starts at (x, y) and has `length` items, to its sums.
typedef void row_summer(sum_params p, const void *args, int x, int y, int length, column_sums *s);

NATIVE_PART void sum_tiles(sum_params p, const void *args, band rows, row_summer *sum_row,
                           vec4 *sums) {
    int tiles_across = (rows.width + SUM_TILE_WIDTH - 1) / SUM_TILE_WIDTH;
    for (int y0 = rows.first_row; y0 < rows.end_row; y0 += SUM_TILE_HEIGHT) {
        for (int x = 0; x < rows.width; x += SUM_TILE_WIDTH) {
            column_sums s = {0};
            int length = min(rows.width - x, SUM_TILE_WIDTH);
            for (int y = y0; y < min(y0 + SUM_TILE_HEIGHT, rows.end_row); y++)
                sum_row(p, args, x, y, length, &s);

            vec4 total = {0};
            for (int i = 0; i < length; i++)
                total = reduce_pair(total, vec4(s.first[i], s.second[i], s.third[i], s.largest[i]));
            sums[y0 / SUM_TILE_HEIGHT * tiles_across + x / SUM_TILE_WIDTH] = total;
        }
    }
}

NATIVE_PART vec4 sum_all(const vec4 *sums, int count) {
    vec4 total = {0};
    for (int i = 0; i < count; i++)
        total = reduce_pair(total, sums[i]);
    return total;
}

NATIVE_PART int cells_in_row(lattice l, int x, int y, int length) {
    return y < l.rows ? min(length, l.columns - x) : 0;
}

NATIVE_PART void add_cell(column_sums *s, int i, float inflow, float speed) {
    s->first[i] += inflow * inflow;
    s->second[i] += speed;
    s->largest[i] = max(s->largest[i], speed);
}

NATIVE_PART void begin_row(sum_params p, const void *args, int x, int y, int length,
                           column_sums *s) {
    const pressure_begin_args *k = args;
    const float *u = &k->velocity[face_index(p.grid, 0, x, y)];
    const float *v = &k->velocity[face_index(p.grid, 1, x, y)];
    float *residual = &k->residual[lattice_index(p.grid, x, y)];
    int cells = cells_in_row(p.grid, x, y, length);
    vector_for (int i = 0; i < cells; i++) {
        residual[i] = (u[i] - u[i + 1]) + (v[i] - v[i + p.grid.stride]);
        add_cell(s, i, residual[i], speed_squared(p, u[i], v[i]));
    }
}

NATIVE(pressure_begin) {
    sum_tiles(params, &k, rows, begin_row, k.sums);
}

NATIVE(pressure_judge) {
    if (params.is_start || k.progress->is_done == 0)
        *k.progress = judge(*k.progress, params, sum_all(k.sums, params.tile_count));
}

NATIVE_PART void measure_row(sum_params p, const void *args, int x, int y, int length,
                             column_sums *s) {
    const pressure_measure_args *k = args;
    int first = lattice_index(p.grid, x, y);
    const float *x_weights = &k->x_weights[first];
    const float *y_weights = &k->y_weights[first];
    const float *residual = &k->residual[first];
    const float *correction = &k->correction[first];
    const float *direction = &k->direction[first];
    vector_for (int i = 0; i < length; i++) {
        s->first[i] += residual[i] * correction[i];
        s->second[i] += FACE_PRODUCT(correction, correction, i, p.grid.stride);
    }
    if (p.is_first)
        return;
    vector_for (int i = 0; i < length; i++)
        s->third[i] += FACE_PRODUCT(correction, direction, i, p.grid.stride);
}

NATIVE(pressure_measure) {
    if (k.progress->is_done == 0)
        sum_tiles(params, &k, rows, measure_row, k.sums);
}

NATIVE(pressure_aim) {
    if (k.progress->is_done == 0)
        *k.progress = aim(*k.progress, sum_all(k.sums, params.tile_count));
}

NATIVE_PART void update_row(sum_params p, const void *args, int x, int y, int length,
                            column_sums *s) {
    const pressure_update_args *k = args;
    int first = lattice_index(p.grid, x, y);
    int up = p.grid.stride;
    const float *x_weights = &k->x_weights[first];
    const float *y_weights = &k->y_weights[first];
    const float *z = &k->correction[first];
    const float *d = p.is_first ? z : &k->direction[first];
    float *u = &k->velocity[face_index(p.grid, 0, x, y)];
    float *v = &k->velocity[face_index(p.grid, 1, x, y)];
    float *residual = &k->residual[first];
    float *next_direction = &k->next_direction[first];
    float step = k->progress->step_length;
    float carry = k->progress->carry_over;

    float pushed_in[SUM_TILE_WIDTH];
    vector_for (int i = 0; i < length; i++) {
        float here = z[i] + carry * d[i];
        float left = step * x_weights[i] * (z[i - 1] + carry * d[i - 1] - here);
        float bottom = step * y_weights[i] * (z[i - up] + carry * d[i - up] - here);
        u[i] += left;
        v[i] += bottom;
        pushed_in[i] = left + bottom;
    }

    int cells = cells_in_row(p.grid, x, y, length);
    vector_for (int i = 0; i < cells; i++) {
        float here = z[i] + carry * d[i];
        float right = step * x_weights[i + 1] * (here - (z[i + 1] + carry * d[i + 1]));
        float top = step * y_weights[i + up] * (here - (z[i + up] + carry * d[i + up]));
        residual[i] += pushed_in[i] - (right + top);
        next_direction[i] = here;
        add_cell(s, i, residual[i], speed_squared(p, u[i], v[i]));
    }
}

NATIVE(pressure_update) {
    if (k.progress->is_done == 0)
        sum_tiles(params, &k, rows, update_row, k.sums);
}
