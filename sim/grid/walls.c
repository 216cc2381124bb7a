#include "sim/grid/walls.h"

enum {
    CELLS_PER_REGION = 16,
    MIN_REGIONS = 64,
    FIRST_CAPACITY = 64,
};

static buffer *plan_words(const layer *on, arena *memory) {
    return arena_buffer(memory, (size_t)lattice_size(on->lattice), sizeof(uint));
}

static bool is_dye_finer(const walls *w) {
    lattice flow = w->flow->lattice;
    return w->dye->lattice.columns != flow.columns || w->dye->lattice.rows != flow.rows;
}

void walls_create(walls *w, const scene *description, layer *flow, layer *dye, arena *memory) {
    lattice l = flow->lattice;
    *w = (walls){
        .flow = flow,
        .dye = dye,
        .open_edges = edges_of_type(description, EDGE_OPEN),
        .inflow_edges = edges_of_type(description, EDGE_INFLOW),
        .max_regions = clamp(l.columns * l.rows / CELLS_PER_REGION, MIN_REGIONS, MAX_REGION + 1),
        .is_stale = true,
    };
    w->cuts = plan_words(flow, memory);
    w->spare_cells = store_create(memory, 1, sizeof(uint));
    w->root_counts = arena_buffer(memory, (size_t)l.rows, sizeof(int));
    w->obstacles = store_create(memory, FIRST_CAPACITY, sizeof(obstacle));
    w->bodies = store_create(memory, FIRST_CAPACITY, sizeof(body));
    w->earlier_bodies = store_create(memory, FIRST_CAPACITY, sizeof(body));
    flow->cells = plan_words(flow, memory);
    dye->cells = is_dye_finer(w) ? plan_words(dye, memory) : flow->cells;
}

void walls_destroy(walls *w) {
    solids_clear(&w->solids);
    store_destroy(&w->spare_cells);
    store_destroy(&w->obstacles);
    store_destroy(&w->bodies);
    store_destroy(&w->earlier_bodies);
}

static void cut_cells(walls *w, buffer *pool, buffer *distances, batch *b) {
    lattice l = w->flow->lattice;
    measure_params measured = {l, w->flow->cell_size, w->solids.count};
    border_params bordered = {l, w->open_edges};
    store_upload(&w->obstacles, w->solids.obstacles, (size_t)w->solids.count, b);
    RUN(b, walls_measure, l.columns + 1, l.rows + 1, &measured, .obstacles = w->obstacles.buffer,
        .pool = pool, .distances = distances, .cells = w->flow->cells);
    RUN(b, walls_cut, l.columns + 1, l.rows + 1, &bordered, .distances = distances,
        .cells = w->flow->cells, .cuts = w->cuts);
}

static void find_regions(const walls *w, buffer *forest, batch *b) {
    const lattice *l = &w->flow->lattice;
    buffer *cells = w->flow->cells;
    region_params limit = {*l, w->max_regions};
    RUN(b, walls_plant, 1, l->rows, l, .cells = cells, .forest = forest);
    RUN(b, walls_join, l->columns, l->rows, l, .cells = cells, .forest = forest);
    RUN(b, walls_count, 1, l->rows, l, .cells = cells, .forest = forest,
        .root_counts = w->root_counts);
    RUN(b, walls_number, 1, l->rows, &limit, .cells = cells, .root_counts = w->root_counts,
        .forest = forest);
    RUN(b, walls_label, 1, l->rows, l, .forest = forest, .cells = cells);
}

static void find_clearance(const layer *on, buffer *spans, batch *b) {
    const lattice *l = &on->lattice;
    RUN(b, walls_span, 1, l->rows, l, .cells = on->cells, .spans = spans);
    RUN(b, walls_clear, l->columns, l->rows, l, .spans = spans, .cells = on->cells);
}

static void finish_layers(walls *w, batch *b) {
    lattice l = w->flow->lattice;
    border_params bordered = {l, w->open_edges};
    RUN(b, walls_border, l.columns + 2, l.rows + 2, &bordered, .cuts = w->cuts,
        .cells = w->flow->cells);

    refine_params refined = {l, w->dye->lattice};
    if (is_dye_finer(w))
        RUN(b, walls_refine, refined.fine.columns, refined.fine.rows, &refined,
            .cells = w->flow->cells, .fine_cells = w->dye->cells);
    else
        w->dye->cells = w->flow->cells;
}

static void upload_bodies(walls *w, batch *b) {
    store earlier = w->bodies;
    w->bodies = w->earlier_bodies;
    w->earlier_bodies = earlier;
    store_upload(&w->bodies, w->solids.bodies, FIRST_OBSTACLE + (size_t)w->solids.count, b);
}

static void set_cells_aside(walls *w, batch *b) {
    store_reserve(&w->spare_cells, (size_t)lattice_size(w->flow->lattice), b);
    if (batch_failure(b))
        return;
    if (!w->earlier_cells)
        w->earlier_cells = w->spare_cells.buffer;
    buffers_swap(&w->flow->cells, &w->earlier_cells);
}

bool walls_place(walls *w, const stage *where, const outlines *shapes, buffer *borrowed, batch *b) {
    solids found = solids_find(where, shapes, w->flow);
    bool has_changed = w->is_stale || !solids_stand_alike(&found, &w->solids);
    solids_clear(&w->solids);
    w->solids = found;
    w->is_stale = false;
    upload_bodies(w, b);
    if (!has_changed)
        return false;

    if (found.is_moving)
        set_cells_aside(w, b);
    cut_cells(w, shapes->pool.buffer, borrowed, b);
    if (walls_have_solids(w)) {
        find_regions(w, borrowed, b);
        find_clearance(w->flow, borrowed, b);
    }
    finish_layers(w, b);
    return true;
}

bool walls_have_solids(const walls *w) {
    return w->solids.count > 0;
}

int walls_region_bound(const walls *w) {
    return walls_have_solids(w) ? w->max_regions : 2;
}
