// Native bodies of the kernels in shaders/grid/dye/kernels.h that move dye. A cell's colours fill
// one vector.

#include "shaders/grid/dye/kernels.h"

#include "shaders/grid/dye/balance.h"
#include "shaders/grid/dye/diffuse.h"
#include "shaders/grid/dye/escape.h"
#include "shaders/grid/dye/interpolate.h"
#include "sim/grid/cpu/tracing.h"

// The colours of two cells, which are also so many floats for one loop to work on.
typedef union colour_pair {
    float __attribute__((vector_size(2 * sizeof(vec4)))) whole;
    float colours[8];
} colour_pair;

#define JOINED(first, second) __builtin_shufflevector(first, second, 0, 1, 2, 3, 4, 5, 6, 7)

// Where one cell's dye is interpolated.
typedef struct source {
    const vec4 *dye;
    stencil cells;
    float right;
    float up;
} source;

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

// Lists the stencils that are not free, and returns how many they are. It puts a harmless one in
// the place of each.
NATIVE_PART int find_stencils(carrier c, const uint *cells, const path_list *paths,
                              const float *reaches, tap_list *found, int *listed) {
    int count = paths->count;
    int harmless = lattice_index(c.carried, 0, 0);
    int marks[STRETCH_LENGTH];
    vector_for (int i = 0; i < count; i++) {
        taps t = dye_taps(c.carried, point(&paths->ends, i));
        int lowest = lattice_index(c.carried, t.x, t.y);
        bool is_free = is_stencil_free(c, paths->clearances[i], reaches[i], t);
        found->lowest[i] = is_free ? lowest : harmless;
        found->right[i] = t.right;
        found->up[i] = t.up;
        marks[i] = !is_free & (paths->clearances[i] > 0);
    }

    // A path that comes near a solid may still end where the stencil is free.
    int doubt_count = list_marked(marks, count, listed);
    int left = 0;
    for (int j = 0; j < doubt_count; j++) {
        int i = listed[j];
        taps t = dye_taps(c.carried, point(&paths->ends, i));
        int lowest = lattice_index(c.carried, t.x, t.y);
        if (is_stencil_free(c, cell_clearance(cells[lowest]), 0, t))
            found->lowest[i] = lowest;
        else
            listed[left++] = i;
    }
    return left;
}

NATIVE_PART vec4 in_all(float value) {
    return vec4(value, value, value, value);
}

// All that interpolation reads.
typedef struct gathered {
    colour_pair corner[4];
    colour_pair beside[4];
    colour_pair beyond[4];
    colour_pair right;
    colour_pair up;
} gathered;

NATIVE_PART float interpolate_gathered(const gathered *g, int i) {
    stencil_values v;
    unrolled_for (int k = 0; k < 4; k++) {
        v.corner[k] = g->corner[k].colours[i];
        v.beside[k] = g->beside[k].colours[i];
        v.beyond[k] = g->beyond[k].colours[i];
    }
    return interpolate_colour(v, g->right.colours[i], g->up.colours[i]);
}

// With AVX2 the loop has one turn, and what is gathered stays in registers.
NATIVE_PART void interpolate_pair(source a, source b, vec4 *values) {
    gathered g;
    unrolled_for (int k = 0; k < 4; k++) {
        g.corner[k].whole = JOINED(a.dye[a.cells.corner[k]], b.dye[b.cells.corner[k]]);
        g.beside[k].whole = JOINED(a.dye[a.cells.beside[k]], b.dye[b.cells.beside[k]]);
        g.beyond[k].whole = JOINED(a.dye[a.cells.beyond[k]], b.dye[b.cells.beyond[k]]);
    }
    g.right.whole = JOINED(in_all(a.right), in_all(b.right));
    g.up.whole = JOINED(in_all(a.up), in_all(b.up));
    float *colours = (float *)values;
    vector_for (int i = 0; i < 8; i++)
        colours[i] = interpolate_gathered(&g, i);
}

NATIVE_PART source free_source(lattice l, const vec4 *dye, const tap_list *stencils, int i) {
    return (source){&dye[stencils->lowest[i]], free_stencil(l, 0), stencils->right[i],
                    stencils->up[i]};
}

NATIVE_PART vec4 interpolate_carefully(carrier c, dye_carry_args k, vec2 departure) {
    taps t = dye_taps(c.carried, departure);
    source from = {k.dye, careful_stencil(k.cells, c.carried, t), t.right, t.up};
    vec4 twice[2];
    interpolate_pair(from, from, twice);
    return twice[0] * dye_share_inside(c, departure);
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

NATIVE_PART void store_stretch(dye_carry_args k, int first, int count, const vec4 *values) {
    run_tally run = {0};
    for (int i = 0; i < count; i++) {
        uint cell = k.cells[first + i];
        if (!cell_is_fluid(cell))
            continue;
        if (cell_region(cell) != run.region) {
            finish_run(k.tallies, run);
            run = (run_tally){.region = cell_region(cell)};
        }
        vec4 change = values[i] - k.dye[first + i];
        vec4 gain = max(change, NO_DYE);
        k.carried[first + i] = values[i];
        run.gained += gain;
        run.lost += gain - change;
    }
    finish_run(k.tallies, run);
}

NATIVE_PART void carry_stretch(carrier c, dye_carry_args k, stretch s) {
    path_list paths;
    float reaches[STRETCH_LENGTH];
    tap_list stencils;
    start_paths(c, k, s, &paths);
    trace_paths(k.velocity, k.cells, c, &paths, reaches);
    int listed[STRETCH_LENGTH];
    int careful_count = find_stencils(c, k.cells, &paths, reaches, &stencils, listed);

    vec4 values[STRETCH_LENGTH];
    int first = lattice_index(c.carried, s.x, s.y);
    int last = lattice_size(c.carried) - 1;
    fetch_ahead(k.cells, c.carried, 0, s, NEAR_AHEAD);
    if (!is_refined(c)) {
        fetch_ahead(k.velocity, c.grid, 0, s, FAR_AHEAD);
        fetch_ahead(k.velocity, c.grid, 1, s, FAR_AHEAD);
    }
    for (int i = 0; i < s.length; i += 2) {
        // The next rows' stencils will lie about here.
        __builtin_prefetch(&k.dye[min(stencils.lowest[i] + 4 * c.carried.stride, last)]);
        __builtin_prefetch(&k.dye[first + i]);
        __builtin_prefetch(&k.carried[first + i]);
        interpolate_pair(free_source(c.carried, k.dye, &stencils, i),
                         free_source(c.carried, k.dye, &stencils, min(i + 1, s.length - 1)),
                         &values[i]);
    }
    for (int i = 0; i < careful_count; i++)
        values[listed[i]] = interpolate_carefully(c, k, point(&paths.ends, listed[i]));
    store_stretch(k, first, s.length, values);
}

WIDE_NATIVE(dye_carry) {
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
