// Native bodies of shaders/grid/dye/kernels.h. A cell's colours fill one vector.

#include "shaders/grid/dye/kernels.h"

#include "shaders/grid/dye/balance.h"
#include "shaders/grid/dye/escape.h"
#include "shaders/grid/dye/interpolate.h"
#include "sim/compute/native.h"
#include "sim/grid/cpu/stretch.h"

// Each point's place among the dye's cells.
typedef struct places {
    int x[STRETCH_LENGTH];
    int y[STRETCH_LENGTH];
    float right[STRETCH_LENGTH];
    float up[STRETCH_LENGTH];
    float inside[STRETCH_LENGTH];
} places;

// What a run of cells in one region gained and lost.
typedef struct run_tally {
    int region;
    vec4 gained;
    vec4 lost;
} run_tally;

NATIVE_PART void trace_cells(carrier c, dye_carry_args k, stretch *s, places *found) {
    const uint *cells = &k.cells[lattice_index(c.carried, s->first_x, s->y)];
    float y = to_float(s->y) + 0.5f;
    int first_x = s->first_x;
    int length = s->length;
    vector_for (int i = 0; i < length; i++) {
        vec2 p = vec2(to_float(first_x + i) + 0.5f, y);
        vec2 start = velocity_at(k.velocity, c, p);
        vec2 departure = trace_freely(k.velocity, c, p, start);
        taps t = dye_taps(c.carried, departure);
        s->start_x[i] = start.x;
        s->start_y[i] = start.y;
        s->is_near_solid[i] = !is_trace_free(c, cell_clearance(cells[i]), p, start, departure);
        found->x[i] = t.x;
        found->y[i] = t.y;
        found->right[i] = t.right;
        found->up[i] = t.up;
        found->inside[i] = dye_share_inside(c, departure);
    }
}

NATIVE_PART vec4 carry_near_solid(carrier c, dye_carry_args k, const stretch *s, int i) {
    vec2 p = vec2(to_float(s->first_x + i) + 0.5f, to_float(s->y) + 0.5f);
    vec2 start = vec2(s->start_x[i], s->start_y[i]);
    vec2 departure = trace_carefully(k.velocity, k.cells, c, p, start);
    taps t = dye_taps(c.carried, departure);
    stencil around = careful_stencil(k.cells, c.carried, t, departure);
    return interpolate_dye(k.dye, around, t.right, t.up) * dye_share_inside(c, departure);
}

NATIVE_PART vec4 carry_freely(carrier c, dye_carry_args k, const places *found, int i) {
    taps t = {found->x[i], found->y[i], found->right[i], found->up[i]};
    return interpolate_dye(k.dye, free_stencil(c.carried, t), t.right, t.up) * found->inside[i];
}

NATIVE_PART void finish_run(fixed_sum *tallies, run_tally run) {
    tally(tallies, run.region, TALLY_GAINED, run.gained);
    tally(tallies, run.region, TALLY_LOST, run.lost);
}

NATIVE_PART void carry_stretch(carrier c, dye_carry_args k, stretch *s) {
    places found;
    trace_cells(c, k, s, &found);

    int first = lattice_index(c.carried, s->first_x, s->y);
    run_tally run = {0};
    for (int i = 0; i < s->length; i++) {
        uint cell = k.cells[first + i];
        if (cell == 0)
            continue;
        if (cell_region(cell) != run.region) {
            finish_run(k.tallies, run);
            run = (run_tally){.region = cell_region(cell)};
        }

        vec4 value =
            s->is_near_solid[i] ? carry_near_solid(c, k, s, i) : carry_freely(c, k, &found, i);
        vec4 before = k.dye[first + i];
        k.carried[first + i] = value;
        run.gained += max(value - before, NO_DYE);
        run.lost += max(before - value, NO_DYE);
    }
    finish_run(k.tallies, run);
}

NATIVE(dye_carry) {
    stretch s;
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int first_x = 0; first_x < rows.width; first_x += STRETCH_LENGTH) {
            stretch_place(&s, first_x, y, rows.width);
            carry_stretch(params, k, &s);
        }
    }
}

NATIVE(dye_escape) {
    for (int edge = rows.first_row; edge < rows.end_row; edge++) {
        for (int place = 0; place < rows.width; place++)
            escape_through(k.velocity, k.cells, k.dye, k.tallies, params, edge, place);
    }
}

NATIVE(dye_balance) {
    for (int region = 0; region < params; region++)
        balance_region(k.tallies, k.shares, region);
}

NATIVE_PART void brush_row(settle_params p, brush b, int mode, int y, const uint *cells,
                           vec4 *row) {
    float weights[STRETCH_LENGTH];
    for (int first_x = b.reach.x0; first_x < b.reach.x1; first_x += STRETCH_LENGTH) {
        int length = min(b.reach.x1 - first_x, STRETCH_LENGTH);
        vector_for (int i = 0; i < length; i++) {
            float is_fluid = cells[first_x + i] != 0;
            weights[i] = is_fluid * brush_weight(b, mode, cell_center(p.cell_size, first_x + i, y));
        }
        for (int i = 0; i < length; i++)
            row[first_x + i] = brush_dye(b, weights[i], row[first_x + i]);
    }
}

NATIVE(dye_settle) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        const uint *cells = &k.cells[lattice_index(params.dye, 0, y)];
        const vec4 *carried = &k.carried[lattice_index(params.dye, 0, y)];
        vec4 *row = &k.dye[lattice_index(params.dye, 0, y)];
        for (int x = 0; x < rows.width; x++) {
            const vec4 *shares = &k.shares[2 * cell_region(cells[x])];
            vec4 settled = settle_change(row[x], carried[x], shares[0], shares[1]);
            row[x] = cells[x] == 0 ? NO_DYE : fade(settled, params.keep);
        }

        for (int i = 0; i < params.brush_count; i++) {
            if (!window_has_row(k.brushes[i].reach, y))
                continue;
            brush b = k.brushes[i];
            if (b.mode == BRUSH_DAB)
                brush_row(params, b, BRUSH_DAB, y, cells, row);
            else if (b.mode == BRUSH_LINE)
                brush_row(params, b, BRUSH_LINE, y, cells, row);
            else
                brush_row(params, b, BRUSH_HOLD, y, cells, row);
        }
    }
}
