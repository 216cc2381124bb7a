#include "sim/grid/grid.h"

#include <stdlib.h>

#include "shaders/grid/dye/kernels.h"
#include "shaders/grid/flow/kernels.h"
#include "sim/grid/brushes.h"
#include "sim/grid/projection.h"
#include "sim/grid/walls.h"

typedef struct grid {
    const scene *scene;
    layer flow;
    layer dye_layer;
    walls walls;
    projection projection;
    brush_list forces;
    brush_list paints;

    // The state.
    buffer *velocity;
    buffer *dye;

    // What passes hand to each other within a tick.
    buffer *predicted;
    buffer *advected;
    buffer *curl;
    buffer *carried;
    buffer *tallies;
    buffer *shares;
} grid;

// A tick

static carrier carrier_of(const grid *g, const layer *carried) {
    lattice from = g->flow.lattice;
    lattice to = carried->lattice;
    return (carrier){
        .grid = from,
        .carried = to,
        .refinement = {(float)to.columns / from.columns, (float)to.rows / from.rows},
        .coarsening = {(float)from.columns / to.columns, (float)from.rows / to.rows},
        .open_edges = g->walls.open_edges,
        .has_solids = g->walls.obstacle_count > 0,
    };
}

static float left_by_decay(const grid *g, double rate) {
    return exp(-rate / g->scene->tick_rate);
}

static void carry_dye(grid *g, batch *b) {
    const layer *on = &g->dye_layer;
    lattice l = on->lattice;
    carrier flow = carrier_of(g, on);
    int regions = walls_region_bound(&g->walls);

    RUN(b, dye_carry, l.columns, l.rows, &flow, .velocity = g->velocity, .cells = on->cells,
        .dye = g->dye, .carried = g->carried, .tallies = g->tallies);
    if (flow.open_edges)
        RUN(b, dye_escape, max(l.columns, l.rows), SIDE_COUNT, &flow, .velocity = g->velocity,
            .cells = on->cells, .dye = g->dye, .tallies = g->tallies);
    RUN(b, dye_balance, regions, 1, &regions, .tallies = g->tallies, .shares = g->shares);
}

static void settle_dye(grid *g, batch *b) {
    const layer *on = &g->dye_layer;
    settle_params params = {
        .dye = on->lattice,
        .cell_size = on->cell_size,
        .keep = left_by_decay(g, g->scene->params.grid.dye_decay),
        .brush_count = g->paints.count,
    };
    RUN(b, dye_settle, on->lattice.columns, on->lattice.rows, &params, .carried = g->carried,
        .cells = on->cells, .shares = g->shares, .brushes = g->paints.buffer, .dye = g->dye);
}

static void advect_velocity(grid *g, batch *b) {
    lattice l = g->flow.lattice;
    carrier flow = carrier_of(g, &g->flow);
    RUN(b, flow_predict, l.columns + 1, l.rows + 1, &flow, .velocity = g->velocity,
        .cells = g->flow.cells, .predicted = g->predicted);
    RUN(b, flow_correct, l.columns + 1, l.rows + 1, &flow, .velocity = g->velocity,
        .cells = g->flow.cells, .predicted = g->predicted, .advected = g->advected);
}

static void apply_forces(grid *g, batch *b) {
    lattice l = g->flow.lattice;
    const grid_params *settings = &g->scene->params.grid;
    force_params params = {
        .grid = l,
        .cell_size = g->flow.cell_size,
        .aspect = g->flow.cell_size.x / g->flow.cell_size.y,
        .confinement = settings->confinement / g->scene->tick_rate,
        .keep = left_by_decay(g, settings->velocity_decay),
        .brush_count = g->forces.count,
    };
    curl_params curl = {l, params.aspect};

    if (params.confinement > 0)
        RUN(b, flow_curl, l.columns, l.rows, &curl, .velocity = g->advected, .cells = g->flow.cells,
            .curl = g->curl);
    RUN(b, flow_force, l.columns + 1, l.rows + 1, &params, .advected = g->advected,
        .cells = g->flow.cells, .curl = g->curl, .brushes = g->forces.buffer,
        .velocity = g->velocity);
}

// Both advections use the velocity that the last tick left free of divergence. The projection
// comes last, so that it can go on in another batch if it must.
static void step(void *solver, const stroke *strokes, size_t stroke_count, batch *b) {
    grid *g = solver;
    brush_list_fill(&g->paints, g->scene, strokes, stroke_count, b);
    brush_list_fill(&g->forces, g->scene, strokes, stroke_count, b);

    carry_dye(g, b);
    settle_dye(g, b);
    advect_velocity(g, b);
    apply_forces(g, b);
    projection_start(&g->projection, g->scene->params.grid.pressure_tolerance, b);
}

static bool finish(void *solver, batch *b, sim_report *report) {
    grid *g = solver;
    if (!projection_finish(&g->projection, b))
        return false;

    solve_progress outcome = g->projection.outcome;
    report->is_finite = isfinite(outcome.remaining);
    report->residual = sqrtf(outcome.remaining / outcome.reference);
    report->iterations = (int)outcome.iterations;
    report->top_speed = outcome.top_speed * g->flow.cell_size.x * g->scene->tick_rate;
    return true;
}

// Its life

static layer layer_of(const scene *description, const int cells[2]) {
    return (layer){
        .lattice = lattice_make(cells[0], cells[1], 0),
        .cell_size = {description->size[0] / cells[0], description->size[1] / cells[1]},
    };
}

static void *create(const scene *description, arena *memory) {
    const grid_settings *settings = &description->settings.grid;
    grid *g = allocate(1, sizeof *g);
    g->scene = description;
    g->flow = layer_of(description, settings->cells);
    g->dye_layer = layer_of(description, settings->dye_cells);

    size_t cells = (size_t)lattice_size(g->flow.lattice);
    size_t dye_cells = (size_t)lattice_size(g->dye_layer.lattice);
    bool is_dye_finer = memcmp(settings->cells, settings->dye_cells, sizeof settings->cells) != 0;
    g->flow.cells = arena_buffer(memory, cells, sizeof(uint));
    g->dye_layer.cells =
        is_dye_finer ? arena_buffer(memory, dye_cells, sizeof(uint)) : g->flow.cells;
    g->velocity = arena_buffer(memory, 2 * cells, sizeof(float));
    g->predicted = arena_buffer(memory, 2 * cells, sizeof(float));
    g->advected = arena_buffer(memory, 2 * cells, sizeof(float));
    g->curl = arena_buffer(memory, cells, sizeof(float));
    g->dye = arena_buffer(memory, dye_cells, sizeof(vec4));
    g->carried = arena_buffer(memory, dye_cells, sizeof(vec4));

    walls_create(&g->walls, description, &g->flow, memory);
    size_t regions = (size_t)g->walls.max_regions;
    g->tallies = arena_buffer(memory, regions * TALLY_SIZE, sizeof(fixed_sum));
    g->shares = arena_buffer(memory, regions * 2, sizeof(vec4));

    projection_create(&g->projection, &g->flow, g->velocity, memory);
    brush_list_create(&g->forces, PAINT_VELOCITY, &g->flow, memory);
    brush_list_create(&g->paints, PAINT_DYE, &g->dye_layer, memory);
    return g;
}

static void destroy(void *solver) {
    grid *g = solver;
    brush_list_destroy(&g->paints);
    brush_list_destroy(&g->forces);
    walls_destroy(&g->walls);
    free(g);
}

static void apply(void *solver, const scene *description, batch *b) {
    grid *g = solver;
    g->scene = description;
    walls_scratch scratch = {.forest = g->predicted, .spans = g->carried};
    if (walls_apply(&g->walls, description, &g->flow, &g->dye_layer, scratch, b))
        projection_rebuild(&g->projection, b);
}

// What it declares

static field_image image(const void *solver, size_t field_index) {
    const grid *g = solver;
    if (field_index == GRID_DYE) {
        const layer *on = &g->dye_layer;
        field_view colours = {on->lattice, 4, 3, {{0, 0, 1}, {1, 1, 1}, {2, 2, 1}}};
        return (field_image){g->dye, on->cells, colours, on->cell_size};
    }

    lattice l = g->flow.lattice;
    vec2 cell = g->flow.cell_size;
    channel_view x = {0, 1, cell.x * g->scene->tick_rate};
    channel_view y = {lattice_size(l), lattice_size(l) + l.stride, cell.y * g->scene->tick_rate};
    return (field_image){g->velocity, g->flow.cells, {l, 1, 2, {x, y}}, cell};
}

static state_array faces_of(const grid *g, int axis, const char *name) {
    lattice l = g->flow.lattice;
    return (state_array){
        .name = name,
        .buffer = g->velocity,
        .first = (size_t)face_index(l, axis, 0, 0),
        .item_stride = 1,
        .row_stride = (size_t)l.stride,
        .columns = (size_t)face_columns(l, axis),
        .rows = (size_t)face_rows(l, axis),
        .channels = 1,
    };
}

static size_t list_state(const void *solver, state_array *arrays) {
    const grid *g = solver;
    lattice l = g->dye_layer.lattice;
    arrays[0] = faces_of(g, 0, "x_cells_per_tick");
    arrays[1] = faces_of(g, 1, "y_cells_per_tick");
    arrays[2] = (state_array){
        .name = "dye",
        .buffer = g->dye,
        .first = 4 * (size_t)l.origin,
        .item_stride = 4,
        .row_stride = 4 * (size_t)l.stride,
        .columns = (size_t)l.columns,
        .rows = (size_t)l.rows,
        .channels = 3,
    };
    return 3;
}

const solver_type grid_solver = {
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .step = step,
    .finish = finish,
    .image = image,
    .list_state = list_state,
};
