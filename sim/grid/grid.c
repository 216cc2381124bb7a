// A grid's life, and its step.

#include <stdlib.h>

#include "shaders/grid/dye/kernels.h"
#include "sim/grid/ghosts.h"
#include "sim/grid/grid_parts.h"
#include "sim/probe/image_gauges.h"
#include "sim/strokes.h"

enum {
    STEPS_BETWEEN_LEVELLINGS = 32
};

const grid_params *grid_params_of(const grid *g) {
    return &g->stage->scene->params.grid;
}

carrier grid_carrier(const grid *g, const layer *carried, uint passing_edges) {
    lattice from = g->flow.lattice;
    lattice to = carried->lattice;
    return (carrier){
        .grid = from,
        .carried = to,
        .refinement = {(float)to.columns / from.columns, (float)to.rows / from.rows},
        .coarsening = {(float)from.columns / to.columns, (float)from.rows / to.rows},
        .passing_edges = passing_edges,
        .has_solids = walls_have_solids(&g->walls),
    };
}

scratch grid_scratch(const grid *g) {
    return (scratch){{g->kicked, buffer_half(g->carried, 0), buffer_half(g->carried, 1)}};
}

float grid_left_by_decay(const grid *g, double rate) {
    return exp(-rate * stage_step_seconds(g->stage));
}

// A step

static bool place_walls(grid *g, batch *b) {
    bool has_changed = walls_place(&g->walls, g->stage, &g->shapes, g->carried, b);
    if (has_changed)
        projection_rebuild(&g->projection, b);
    loads_plan(&g->loads, g->stage->scene, &g->walls.solids, b);
    return has_changed;
}

// Returns whether they have swept any cells.
static bool move_walls(grid *g, batch *b) {
    if (!g->stage->has_changed)
        return false;
    if (g->walls.solids.is_moving) {
        projection_extend(&g->projection, b);
        ghosts_wrap(g->flow.lattice, g->projection.pressure, 1, b);
    }
    return place_walls(g, b) && g->walls.solids.is_moving;
}

// The projection comes last, so that it can go on in another batch if it must.
static void step(void *solver, const stroke *strokes, size_t stroke_count, batch *b) {
    grid *g = solver;
    const grid_params *params = grid_params_of(g);
    brush_list_take_step(&g->paints, strokes, stroke_count, b);
    brush_list_take_step(&g->forces, strokes, stroke_count, b);
    if (g->stage->steps % STEPS_BETWEEN_LEVELLINGS == 0)
        projection_level(&g->projection, viscosity_mean_rate(g), b);

    momentum_kick(g, b);
    bool is_sweeping = move_walls(g, b);
    if (is_sweeping)
        sweeping_take(g, b);
    momentum_fill_ghosts(g, b);
    transport_carry(g, b);
    float keep = strokes_wipe(strokes, stroke_count) ? 0 : grid_left_by_decay(g, params->dye_decay);
    transport_settle(g, keep, b);
    if (is_sweeping)
        sweeping_repay(g, keep, b);
    transport_diffuse(g, b);
    momentum_advect_and_force(g, b);
    viscosity_diffuse(g, b);
    buffers_swap(&g->velocity, &g->earlier);
    projection_start(&g->projection, g->velocity, grid_scratch(g), params->pressure_tolerance,
                     viscosity_mean_rate(g), b);
}

static bool may_finish(const void *solver) {
    return !((const grid *)solver)->projection.is_asking_maze;
}

static bool finish(void *solver, batch *b, bool *is_finite) {
    grid *g = solver;
    if (!projection_finish(&g->projection, b))
        return false;

    solve_progress outcome = g->projection.outcome;
    if ((g->stage->steps - 1) % (uint64_t)g->stage->scene->substeps == 0) {
        g->tick_residual = 0;
        g->tick_iterations = 0;
    }
    g->tick_residual = fmax(g->tick_residual, sqrtf(outcome.remaining / outcome.reference));
    g->tick_iterations += (int)outcome.iterations;
    *is_finite = isfinite(outcome.remaining);
    return true;
}

static stat_list list_stats(const void *solver) {
    const grid *g = solver;
    double metres_a_step = g->projection.outcome.top_speed * g->flow.cell_size.x;
    return (stat_list){{
        {"top_speed", metres_a_step / stage_step_seconds(g->stage), STAT_NUMBER},
        {"residual", g->tick_residual, STAT_NUMBER},
        {"iterations", g->tick_iterations, STAT_COUNT},
    }};
}

// Its life

static layer layer_of(const scene *description, const int cells[2]) {
    uint joined = edges_of_type(description, EDGE_WRAP);
    vec2 wraps = vec2(edges_have(joined, SIDE_LEFT), edges_have(joined, SIDE_BOTTOM));
    return (layer){
        .lattice = lattice_make(cells[0], cells[1], 0, wraps),
        .cell_size = {description->size[0] / cells[0], description->size[1] / cells[1]},
    };
}

static void *create(stage *where, arena *memory) {
    const scene *description = where->scene;
    grid *g = allocate(1, sizeof *g);
    g->stage = where;
    g->flow = layer_of(description, description->settings.grid.cells);
    g->dye_layer = layer_of(description, description->settings.grid.dye_cells);

    arena_expect_full_use(memory);
    size_t cells = (size_t)lattice_size(g->flow.lattice);
    size_t dye_cells = (size_t)lattice_size(g->dye_layer.lattice);
    g->velocity = arena_buffer(memory, 2 * cells, sizeof(float));
    g->earlier = arena_buffer(memory, 2 * cells, sizeof(float));
    g->kicked = arena_halved_buffer(memory, 2 * cells, sizeof(float));
    g->dye = arena_halved_buffer(memory, dye_cells, sizeof(vec4));
    g->carried = arena_halved_buffer(memory, dye_cells, sizeof(vec4));

    walls_create(&g->walls, description, &g->flow, &g->dye_layer, memory);
    size_t regions = (size_t)g->walls.max_regions;
    g->tallies = arena_buffer(memory, regions * TALLY_SIZE, sizeof(fixed_sum));
    g->shares = arena_buffer(memory, regions * SHARES_SIZE, sizeof(vec4));

    outlines_create(&g->shapes, memory);
    sweeping_create(&g->sweeping, memory);
    projection_create(&g->projection, &g->walls, memory);
    brush_list_create(&g->forces, PAINT_VELOCITY, &g->flow, where, &g->shapes, memory);
    brush_list_create(&g->paints, PAINT_DYE, &g->dye_layer, where, &g->shapes, memory);
    loads_create(&g->loads, memory);
    return g;
}

static void destroy(void *solver) {
    grid *g = solver;
    projection_destroy(&g->projection);
    loads_destroy(&g->loads);
    brush_list_destroy(&g->paints);
    brush_list_destroy(&g->forces);
    sweeping_destroy(&g->sweeping);
    outlines_destroy(&g->shapes);
    walls_destroy(&g->walls);
    free(g);
}

static outline_use choose_outline(const void *solver, const object *o) {
    const grid *g = solver;
    if (o->type == OBJECT_PROBE || o->type == OBJECT_TRIGGER)
        return (outline_use){0};
    lattice l = object_is_solid(o) ? g->flow.lattice : g->dye_layer.lattice;
    return (outline_use){l.columns, l.rows, o->type == OBJECT_FILL && !o->emitter.has_dye};
}

static void apply(void *solver, batch *b) {
    grid *g = solver;
    g->walls.is_stale |= outlines_apply(&g->shapes, g->stage->scene, choose_outline, g, b);
}

// Nothing has been carried yet, so the shares are zero and settling applies only the fills.
static void start(void *solver, batch *b) {
    grid *g = solver;
    place_walls(g, b);
    brush_list_take_fills(&g->paints, b);
    if (g->paints.count > 0)
        transport_settle(g, 1, b);
}

const solver_type grid_solver = {
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .start = start,
    .step = step,
    .may_finish = may_finish,
    .finish = finish,
    .list_stats = list_stats,
    .image = grid_image,
    .develop = grid_develop,
    .gauges = &image_gauges,
    .record_loads = grid_record_loads,
    .load_on = grid_load_on,
    .list_state = grid_list_state,
};
