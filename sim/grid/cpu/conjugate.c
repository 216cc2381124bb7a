// Native bodies of the conjugate gradient steps in shaders/grid/pressure/kernels.h.

#include "shaders/grid/pressure/kernels.h"

#include "shaders/grid/pressure/aim.h"
#include "shaders/grid/pressure/extend.h"
#include "shaders/grid/pressure/measure.h"
#include "sim/grid/cpu/region_sum.h"

typedef void strip_summer(sum_params p, const void *args, strip along, column_sums *s);

NATIVE_PART void sum_tiles(sum_params p, const void *args, band rows, strip_summer *sum,
                           vec4 *sums) {
    int tiles_across = (rows.width + SUM_TILE_WIDTH - 1) / SUM_TILE_WIDTH;
    for (int y0 = rows.first_row; y0 < rows.end_row; y0 += SUM_TILE_HEIGHT) {
        for (int x = 0; x < rows.width; x += SUM_TILE_WIDTH) {
            column_sums s = {0};
            int length = min(rows.width - x, SUM_TILE_WIDTH);
            for (int y = y0; y < min(y0 + SUM_TILE_HEIGHT, rows.end_row); y++)
                sum(p, args, (strip){x, y, length}, &s);
            sums[y0 / SUM_TILE_HEIGHT * tiles_across + x / SUM_TILE_WIDTH] =
                column_sums_total(&s, length);
        }
    }
}

NATIVE_PART int cells_in_strip(lattice l, strip along) {
    return along.y < l.rows ? min(along.length, l.columns - along.x) : 0;
}

NATIVE_PART void add_cell(column_sums *s, int i, float inflow, float speed) {
    s->first[i] += inflow * inflow;
    s->second[i] += speed;
    s->third[i] += fabsf(inflow);
    s->largest[i] = max(s->largest[i], speed);
}

NATIVE(pressure_extend) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            extend_pressure(k.cells, k.pressure, params, x, y);
    }
}

NATIVE_PART void begin_strip(sum_params p, const void *args, strip along, column_sums *s) {
    const pressure_begin_args *k = args;
    int first = lattice_index(p.grid, along.x, along.y);
    const float *u = &k->velocity[first];
    const float *v = &k->velocity[first + lattice_size(p.grid)];
    const uint *cells = &k->cells[first];
    float *residual = &k->residual[first];
    float *pressure = &k->pressure[first];
    int count = cells_in_strip(p.grid, along);
    vector_for (int i = 0; i < count; i++)
        residual[i] = (u[i] - u[i + 1]) + (v[i] - v[i + p.grid.stride]);
    for (int i = 0; i < count && p.has_means; i++)
        residual[i] -= k->means[cell_region(cells[i])];
    vector_for (int i = 0; i < count; i++) {
        residual[i] = cell_region(cells[i]) != 0 ? residual[i] : 0;
        add_cell(s, i, residual[i], speed_squared(p, u[i], v[i]));
    }
    if (p.viscous_share > 0) {
        vector_for (int i = 0; i < count; i++)
            pressure[i] = bounded_pressure(pressure[i] + p.viscous_share * residual[i]);
    }
}

NATIVE(pressure_begin) {
    sum_tiles(params, &k, rows, begin_strip, k.sums);
}

NATIVE(pressure_judge) {
    if (!params.is_start && k.progress->is_done == 1)
        return;
    vec4 total = {0};
    for (int i = 0; i < params.tile_count; i++)
        total = reduce_pair(total, k.sums[i]);
    *k.progress = judge(*k.progress, params, total);
}

typedef struct measurement {
    sum_params params;
    pressure_measure_args args;
} measurement;

NATIVE_PART void measure_strip(const void *context, strip along, const float *shares,
                               column_sums *s) {
    const measurement *m = context;
    int first = lattice_index(m->params.grid, along.x, along.y);
    int up = m->params.grid.stride;
    const float *x_weights = &m->args.x_weights[first];
    const float *y_weights = &m->args.y_weights[first];
    const float *residual = &m->args.residual[first];
    const float *correction = &m->args.correction[first];
    const float *direction = &m->args.direction[first];
    vector_for (int i = 0; i < along.length; i++) {
        s->first[i] += shares[i] * residual[i] * correction[i];
        s->second[i] += shares[i] * FACE_PRODUCT(correction, correction, i, up);
    }
    if (m->params.is_first)
        return;
    vector_for (int i = 0; i < along.length; i++)
        s->third[i] += shares[i] * FACE_PRODUCT(correction, direction, i, up);
}

NATIVE(pressure_measure) {
    if (k.progress->is_done == 1)
        return;
    lattice l = params.grid;
    region_job job = {
        .grid = l,
        .cells = params.has_solids ? k.cells : NULL,
        .totals = k.totals,
        .end_x = measured_end(l.columns, l.wraps.x),
        .end_y = measured_end(l.rows, l.wraps.y),
        .scale = vec4(1, 1, 1, 0) / product_unit(*k.progress),
    };
    sum_by_region(job, rows, measure_strip, &(measurement){params, k});
}

NATIVE(pressure_aim) {
    for (int region = 0; region < params.region_count && k.progress->is_done == 0; region++) {
        float last_curvature = params.is_first ? 0 : k.steps[region][STEP_CURVATURE];
        k.steps[region] = aim(k.totals, region, product_unit(*k.progress), last_curvature);
    }
}

// Each cell's step and carry-over. Most strips have cells of one region at most.
NATIVE_PART void find_steps(const uint *cells, const vec4 *steps, int length, float *step,
                            float *carry) {
    int highest = 0;
    int lowest = MAX_REGION;
#pragma omp simd reduction(max : highest) reduction(min : lowest)
    for (int i = 0; i < length; i++) {
        highest = max(cell_region(cells[i]), highest);
        lowest = min(cell_region(cells[i]) == 0 ? MAX_REGION : cell_region(cells[i]), lowest);
    }
    vec4 common = steps[highest];
    vector_for (int i = 0; i < length; i++) {
        step[i] = cell_region(cells[i]) == 0 ? 0 : common[STEP_LENGTH];
        carry[i] = cell_region(cells[i]) == 0 ? 0 : common[STEP_CARRY_OVER];
    }
    for (int i = 0; i < length && lowest < highest; i++) {
        step[i] = steps[cell_region(cells[i])][STEP_LENGTH];
        carry[i] = steps[cell_region(cells[i])][STEP_CARRY_OVER];
    }
}

NATIVE_PART void update_strip(sum_params p, const void *args, strip along, column_sums *s) {
    const pressure_update_args *k = args;
    int first = lattice_index(p.grid, along.x, along.y);
    int up = p.grid.stride;
    const float *x_weights = &k->x_weights[first];
    const float *y_weights = &k->y_weights[first];
    const float *z = &k->correction[first];
    const float *d = p.is_first ? z : &k->direction[first];
    float *u = &k->velocity[first];
    float *v = &k->velocity[first + lattice_size(p.grid)];
    float *residual = &k->residual[first];
    float *pressure = &k->pressure[first];
    float *next_direction = &k->next_direction[first];
    float step[SUM_TILE_WIDTH];
    float carry[SUM_TILE_WIDTH];
    find_steps(&k->cells[first], k->steps, along.length, step, carry);

    float pushed_in[SUM_TILE_WIDTH];
    vector_for (int i = 0; i < along.length; i++) {
        float here = z[i] + carry[i] * d[i];
        float left = step[i] * x_weights[i] * (z[i - 1] + carry[i] * d[i - 1] - here);
        float bottom = step[i] * y_weights[i] * (z[i - up] + carry[i] * d[i - up] - here);
        u[i] += left;
        v[i] += bottom;
        pushed_in[i] = left + bottom;
    }

    int count = cells_in_strip(p.grid, along);
    vector_for (int i = 0; i < count; i++) {
        float here = z[i] + carry[i] * d[i];
        float right = step[i] * x_weights[i + 1] * (here - (z[i + 1] + carry[i] * d[i + 1]));
        float top = step[i] * y_weights[i + up] * (here - (z[i + up] + carry[i] * d[i + up]));
        residual[i] += pushed_in[i] - (right + top);
        pressure[i] = bounded_pressure(pressure[i] + step[i] * here);
        next_direction[i] = here;
        add_cell(s, i, residual[i], speed_squared(p, u[i], v[i]));
    }
}

NATIVE(pressure_update) {
    if (k.progress->is_done == 0)
        sum_tiles(params, &k, rows, update_strip, k.sums);
}
