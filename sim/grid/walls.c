#include "sim/grid/walls.h"

#include <stdlib.h>

#include "sim/figures.h"

enum {
    CELLS_PER_REGION = 16,
    MIN_REGIONS = 64,
    MAX_REGIONS = 65536,
};

void walls_create(walls *w, const scene *description, const layer *flow, arena *memory) {
    static const uint bits[SIDE_COUNT] = {OPEN_LEFT, OPEN_RIGHT, OPEN_BOTTOM, OPEN_TOP};
    lattice l = flow->lattice;
    *w = (walls){
        .max_regions = clamp(l.columns * l.rows / CELLS_PER_REGION, MIN_REGIONS, MAX_REGIONS),
        .device_obstacles = arena_buffer(memory, SCENE_MAX_OBJECTS, sizeof(obstacle)),
        .root_counts = arena_buffer(memory, (size_t)l.rows, sizeof(int)),
    };
    for (int i = 0; i < SIDE_COUNT; i++) {
        if (description->settings.grid.edges[i].type == EDGE_OPEN)
            w->open_edges |= bits[i];
    }
}

void walls_destroy(walls *w) {
    free(w->obstacles);
}

// Returns whether they differ from the ones before.
static bool take_obstacles(walls *w, const scene *description, const layer *flow) {
    obstacle *found = allocate(description->object_count, sizeof *found);
    int count = 0;
    for (size_t i = 0; i < description->object_count; i++) {
        const object *o = &description->objects[i];
        if (o->type != OBJECT_OBSTACLE)
            continue;
        figure outline = figure_of_shape(&o->shape, flow->cell_size);
        window reach =
            figure_window(outline, 0, flow->cell_size, flow->lattice.columns, flow->lattice.rows);
        if (!window_is_empty(reach))
            found[count++] = (obstacle){outline, reach};
    }

    bool is_same = w->is_built && count == w->obstacle_count &&
                   memcmp((void *)found, (void *)w->obstacles, (size_t)count * sizeof *found) == 0;
    free(w->obstacles);
    w->obstacles = found;
    w->obstacle_count = count;
    w->is_built = true;
    return !is_same;
}

static void mark_solids(const walls *w, const layer *flow, batch *b) {
    lattice l = flow->lattice;
    mark_params params = {l, flow->cell_size, w->obstacle_count, w->open_edges};
    batch_upload(b, w->device_obstacles, w->obstacles,
                 (size_t)w->obstacle_count * sizeof(obstacle));
    RUN(b, walls_mark, l.columns + 2, l.rows + 2, &params, .obstacles = w->device_obstacles,
        .cells = flow->cells);
}

static void find_regions(const walls *w, const layer *flow, buffer *forest, batch *b) {
    const lattice *l = &flow->lattice;
    region_params limit = {*l, w->max_regions};
    RUN(b, walls_plant, 1, l->rows, l, .cells = flow->cells, .forest = forest);
    RUN(b, walls_join, l->columns, l->rows, l, .cells = flow->cells, .forest = forest);
    RUN(b, walls_count, 1, l->rows, l, .cells = flow->cells, .forest = forest,
        .root_counts = w->root_counts);
    RUN(b, walls_number, 1, l->rows, &limit, .cells = flow->cells, .root_counts = w->root_counts,
        .forest = forest);
    RUN(b, walls_label, 1, l->rows, l, .forest = forest, .cells = flow->cells);
}

static void find_clearance(const layer *on, buffer *spans, batch *b) {
    const lattice *l = &on->lattice;
    RUN(b, walls_span, 1, l->rows, l, .cells = on->cells, .spans = spans);
    RUN(b, walls_clear, l->columns, l->rows, l, .spans = spans, .cells = on->cells);
}

bool walls_apply(walls *w, const scene *description, const layer *flow, const layer *dye,
                 walls_scratch scratch, batch *b) {
    if (!take_obstacles(w, description, flow))
        return false;

    mark_solids(w, flow, b);
    if (w->obstacle_count > 0) {
        find_regions(w, flow, scratch.forest, b);
        find_clearance(flow, scratch.spans, b);
    }
    if (dye->cells != flow->cells) {
        refine_params params = {flow->lattice, dye->lattice};
        RUN(b, walls_refine, dye->lattice.columns, dye->lattice.rows, &params, .cells = flow->cells,
            .fine_cells = dye->cells);
        if (w->obstacle_count > 0)
            find_clearance(dye, scratch.spans, b);
    }
    return true;
}

int walls_region_bound(const walls *w) {
    return w->obstacle_count > 0 ? w->max_regions : 1;
}
