// Native bodies of the kernels in shaders/grid/dye/kernels.h that move dye. A cell's colours fill
// one vector.

#include "shaders/grid/dye/kernels.h"

#include "shaders/grid/dye/balance.h"
#include "shaders/grid/dye/diffuse.h"
#include "shaders/grid/dye/escape.h"
#include "shaders/grid/dye/interpolate.h"
#include "sim/grid/cpu/tracing.h"

enum {
    BATCH_CELLS = 32
};

// A vec4 for each cell of a batch, which is also so many floats for one loop to work on.
typedef union colour_row {
    _Alignas(64) vec4 cells[BATCH_CELLS];
    float colours[4 * BATCH_CELLS];
} colour_row;

// All that interpolation reads.
typedef struct gathered {
    colour_row corner[4];
    colour_row beside[4];
    colour_row beyond[4];
    colour_row right;
    colour_row up;
} gathered;

NATIVE_PART void start_paths(carrier c, dye_carry_args k, stretch s, path_list *paths) {
    const uint *cells = &k.cells[lattice_index(c.carried, s.x, s.y)];
    vec2 first = vec2(to_float(s.x) + 0.5f, to_float(s.y) + 0.5f);
    paths->first = first;
    paths->count = s.length;
    vector_for (int i = 0; i < s.length; i++)
        paths->clearances[i] = cell_clearance(cells[i]);
    if (!is_refined(c)) {
        vector_for (int i = 0; i < s.length; i++)
            set_point(&paths->starts, i, velocity_at_center(k.velocity, c.grid, s.x + i, s.y));
        return;
    }

    vector_for (int i = 0; i < s.length; i++)
        set_point(&paths->ends, i, path_origin(first, i));
    sample_velocity(k.velocity, c, &paths->ends, s.length, &paths->starts);
    vector_for (int i = 0; i < s.length; i++)
        set_point(&paths->starts, i, refined(c, point(&paths->starts, i)));
}

// Where a stencil is not free, its lowest index is -1.
NATIVE_PART void find_stencils(carrier c, const path_list *paths, const float *reaches,
                               tap_list *found) {
    int count = paths->count;
    vector_for (int i = 0; i < count; i++) {
        taps t = dye_taps(c.carried, point(&paths->ends, i));
        int lowest = lattice_index(c.carried, t.x, t.y);
        found->lowest[i] = is_stencil_free(c, paths->clearances[i], reaches[i], t) ? lowest : -1;
        found->right[i] = t.right;
        found->up[i] = t.up;
    }
}

NATIVE_PART void gather_stencil(const vec4 *dye, stencil s, float scale, gathered *g, int i) {
    unrolled_for (int k = 0; k < 4; k++) {
        g->corner[k].cells[i] = dye[s.corner[k]] * scale;
        g->beside[k].cells[i] = dye[s.beside[k]] * scale;
        g->beyond[k].cells[i] = dye[s.beyond[k]] * scale;
    }
}

// A path that comes near a solid may still end where the stencil is free.
NATIVE_PART void gather_carefully(carrier c, dye_carry_args k, vec2 departure, gathered *g, int i) {
    taps t = dye_taps(c.carried, departure);
    int lowest = lattice_index(c.carried, t.x, t.y);
    if (is_stencil_free(c, cell_clearance(k.cells[lowest]), 0, t))
        gather_stencil(k.dye + lowest, free_stencil(c.carried, 0), 1, g, i);
    else
        gather_stencil(k.dye, careful_stencil(k.cells, c.carried, t),
                       dye_share_inside(c, departure), g, i);
}

NATIVE_PART void gather_batch(carrier c, dye_carry_args k, const path_list *paths,
                              const tap_list *stencils, int first, int count, gathered *g) {
    int last = lattice_size(c.carried) - 1;
    for (int i = 0; i < count; i++) {
        int path = first + i;
        // The next rows' stencils will lie about here, where the processor cannot foresee it.
        __builtin_prefetch(&k.dye[min(stencils->lowest[path] + 4 * c.carried.stride, last)]);
        if (stencils->lowest[path] >= 0)
            gather_stencil(k.dye + stencils->lowest[path], free_stencil(c.carried, 0), 1, g, i);
        else if (paths->clearances[path] > 0)
            gather_carefully(c, k, point(&paths->ends, path), g, i);
        else
            gather_stencil(&NO_DYE, (stencil){0}, 1, g, i);
        float right = stencils->right[path];
        float up = stencils->up[path];
        g->right.cells[i] = vec4(right, right, right, right);
        g->up.cells[i] = vec4(up, up, up, up);
    }
}

NATIVE_PART float interpolate_gathered(const gathered *g, int i) {
    stencil_values v;
    unrolled_for (int k = 0; k < 4; k++) {
        v.corner[k] = g->corner[k].colours[i];
        v.beside[k] = g->beside[k].colours[i];
        v.beyond[k] = g->beyond[k].colours[i];
    }
    return interpolate_colour(v, g->right.colours[i], g->up.colours[i]);
}

// What a run of cells in one region gained and lost.
typedef struct run_tally {
    int region;
    vec4 gained;
    vec4 lost;
} run_tally;

NATIVE_PART void finish_run(fixed_sum *tallies, run_tally run) {
    tally(tallies, run.region, TALLY_GAINED, run.gained);
    tally(tallies, run.region, TALLY_LOST, run.lost);
}

NATIVE_PART void store_batch(dye_carry_args k, int first, int count, const colour_row *values,
                             run_tally *run) {
    for (int i = 0; i < count; i++) {
        uint cell = k.cells[first + i];
        if (!cell_is_fluid(cell))
            continue;
        if (cell_region(cell) != run->region) {
            finish_run(k.tallies, *run);
            *run = (run_tally){.region = cell_region(cell)};
        }
        vec4 change = values->cells[i] - k.dye[first + i];
        vec4 gain = max(change, NO_DYE);
        k.carried[first + i] = values->cells[i];
        run->gained += gain;
        run->lost += gain - change;
    }
}

NATIVE_PART void carry_stretch(carrier c, dye_carry_args k, stretch s) {
    path_list paths;
    float reaches[STRETCH_LENGTH];
    tap_list stencils;
    start_paths(c, k, s, &paths);
    trace_paths(k.velocity, k.cells, c, &paths, reaches);
    find_stencils(c, &paths, reaches, &stencils);

    run_tally run = {0};
    for (int first = 0; first < s.length; first += BATCH_CELLS) {
        int count = min(s.length - first, (int)BATCH_CELLS);
        gathered g;
        colour_row values;
        gather_batch(c, k, &paths, &stencils, first, count, &g);
        vector_for (int i = 0; i < 4 * count; i++)
            values.colours[i] = interpolate_gathered(&g, i);
        store_batch(k, lattice_index(c.carried, s.x + first, s.y), count, &values, &run);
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
