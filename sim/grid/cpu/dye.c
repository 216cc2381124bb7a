// Native bodies of the kernels in shaders/grid/dye/kernels.h that move dye. A cell's colours fill
// one vector.

#include "shaders/grid/dye/kernels.h"

#include "shaders/grid/dye/balance.h"
#include "shaders/grid/dye/diffuse.h"
#include "shaders/grid/dye/escape.h"
#include "shaders/grid/dye/interpolate.h"
#include "sim/compute/native.h"
#include "sim/grid/cpu/stretch.h"

// Where the fluid at each point of a stretch came from.
typedef struct places {
    float start_x[STRETCH_LENGTH]; // The velocity at the point.
    float start_y[STRETCH_LENGTH];
    float departure_x[STRETCH_LENGTH];
    float departure_y[STRETCH_LENGTH];
    int is_near_solid[STRETCH_LENGTH];
    int lowest[STRETCH_LENGTH]; // The index of its first corner, or -1 if its stencil is not free.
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

NATIVE_PART void trace_cells(carrier c, dye_carry_args k, stretch s, places *found) {
    const uint *cells = &k.cells[lattice_index(c.carried, s.x, s.y)];
    vector_for (int i = 0; i < s.length; i++) {
        vec2 p = vec2(to_float(s.x + i) + 0.5f, to_float(s.y) + 0.5f);
        vec2 start = velocity_at(k.velocity, c, p);
        vec2 departure = trace_freely(k.velocity, c, p, start);
        taps t = dye_taps(c.carried, departure);
        int clearance = cell_clearance(cells[i]);
        float reach = trace_reach(p, start, departure);
        found->start_x[i] = start.x;
        found->start_y[i] = start.y;
        found->departure_x[i] = departure.x;
        found->departure_y[i] = departure.y;
        found->is_near_solid[i] = !is_clear_within(c, clearance, reach);
        found->lowest[i] =
            is_stencil_free(c, clearance, reach, t) ? lattice_index(c.carried, t.x, t.y) : -1;
        found->right[i] = t.right;
        found->up[i] = t.up;
        found->inside[i] = dye_share_inside(c, departure);
    }
}

NATIVE_PART vec4 carry_carefully(carrier c, dye_carry_args k, stretch s, const places *found,
                                 int i) {
    vec2 p = vec2(to_float(s.x + i) + 0.5f, to_float(s.y) + 0.5f);
    vec2 departure = vec2(found->departure_x[i], found->departure_y[i]);
    if (found->is_near_solid[i])
        departure =
            trace_carefully(k.velocity, k.cells, c, p, vec2(found->start_x[i], found->start_y[i]));
    taps t = dye_taps(c.carried, departure);
    stencil around = careful_stencil(k.cells, c.carried, t);
    return interpolate_dye(k.dye, around, t.right, t.up) * dye_share_inside(c, departure);
}

NATIVE_PART vec4 carry_freely(carrier c, dye_carry_args k, const places *found, int i) {
    stencil around = free_stencil(c.carried, found->lowest[i]);
    return interpolate_dye(k.dye, around, found->right[i], found->up[i]) * found->inside[i];
}

NATIVE_PART void finish_run(fixed_sum *tallies, run_tally run) {
    tally(tallies, run.region, TALLY_GAINED, run.gained);
    tally(tallies, run.region, TALLY_LOST, run.lost);
}

NATIVE_PART void carry_stretch(carrier c, dye_carry_args k, stretch s) {
    places found;
    trace_cells(c, k, s, &found);

    int first = lattice_index(c.carried, s.x, s.y);
    run_tally run = {0};
    for (int i = 0; i < s.length; i++) {
        uint cell = k.cells[first + i];
        if (!cell_is_fluid(cell))
            continue;
        if (cell_region(cell) != run.region) {
            finish_run(k.tallies, run);
            run = (run_tally){.region = cell_region(cell)};
        }

        vec4 value = found.lowest[i] >= 0 ? carry_freely(c, k, &found, i)
                                          : carry_carefully(c, k, s, &found, i);
        vec4 before = k.dye[first + i];
        k.carried[first + i] = value;
        run.gained += max(value - before, NO_DYE);
        run.lost += max(before - value, NO_DYE);
    }
    finish_run(k.tallies, run);
}

NATIVE(dye_carry) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x += STRETCH_LENGTH)
            carry_stretch(params, k, stretch_at(x, y, rows.width));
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

NATIVE(dye_diffuse) {
    lattice l = params.dye;
    int spread = params.spread;
    for (int y = rows.first_row; y < rows.end_row; y++) {
        const vec4 *row = &k.dye[lattice_index(l, 0, y)];
        const vec4 *below = &k.dye[lattice_index(l, 0, reflected(y - spread, l.rows, l.wraps.y))];
        const vec4 *above = &k.dye[lattice_index(l, 0, reflected(y + spread, l.rows, l.wraps.y))];
        for (int x = 0; x < rows.width; x++) {
            int i = lattice_index(l, x, y);
            bool is_clear = x >= spread && x + spread < l.columns &&
                            (!params.has_solids || cell_clearance(k.cells[i]) > spread);
            k.diffused[i] = is_clear
                                ? row[x] +
                                      ((row[x - spread] - row[x]) + (row[x + spread] - row[x])) *
                                          params.rate.x +
                                      ((below[x] - row[x]) + (above[x] - row[x])) * params.rate.y
                                : diffuse_cell(k.cells, k.dye, params, x, y);
        }
    }
}
