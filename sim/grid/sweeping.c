// What moving walls do to the fluid and the dye. shaders/grid/sweep/kernels.h has the method.

#include <stdlib.h>

#include "sim/grid/ghosts.h"
#include "sim/grid/grid_parts.h"

void sweeping_create(sweeping *s, arena *memory) {
    *s = (sweeping){
        .movers = store_create(memory, 1, sizeof(mover)),
        .wakes = store_create(memory, 1, sizeof(wake)),
        .unswept = store_create(memory, 1, sizeof(vec4)),
        .ledgers = store_create(memory, 1, sizeof(fixed_sum)),
        .factors = store_create(memory, 1, sizeof(vec4)),
    };
}

void sweeping_destroy(sweeping *s) {
    free(s->listed);
    store_destroy(&s->movers);
    store_destroy(&s->wakes);
    store_destroy(&s->unswept);
    store_destroy(&s->ledgers);
    store_destroy(&s->factors);
}

// Adds an object's movers to a list, and returns how many it then has.
static int add_movers(const grid *g, size_t index, mover *movers, int count) {
    const placement *p = &g->stage->placements[index];
    lattice l = g->flow.lattice;
    vec2 cell = g->flow.cell_size;
    figure outline = outlines_figure(&g->shapes, g->stage, index, cell);
    double arm = hypotf(outline.half_size.x, outline.half_size.y);
    vector shift = vector_minus(p->now.position, p->state.before.position);
    // A circle that turns covers nothing new.
    double turn = arm > 0 ? p->now.rotation.z - p->state.before.rotation.z : 0;
    double travel = vector_length(shift) + fmin(fabs(turn), 1) * arm;
    double margin = travel + NEAR_WALL * fmaxf(cell.x, cell.y);

    figure copies[FIGURE_MAX_COPIES];
    int copy_count = travel > 0 ? figure_copies(outline, margin, l, cell, copies) : 0;
    for (int i = 0; i < copy_count && count < MAX_MOVERS; i++) {
        window reach = figure_window(copies[i], margin, cell, l.columns, l.rows);
        movers[count++] = (mover){copies[i], reach, {shift.x, shift.y}, .turn = turn};
    }
    return count;
}

static int upload_movers(grid *g, batch *b) {
    const scene *description = g->stage->scene;
    sweeping *s = &g->sweeping;
    s->listed = reallocate(s->listed, FIGURE_MAX_COPIES * description->object_count, sizeof(mover));
    int count = 0;
    for (size_t i = 0; i < description->object_count; i++) {
        if (object_is_solid(&description->objects[i]) &&
            placement_is_moving(&g->stage->placements[i]))
            count = add_movers(g, i, s->listed, count);
    }
    store_upload(&s->movers, s->listed, (size_t)count, b);
    return count;
}

static void reserve(grid *g, batch *b) {
    sweeping *s = &g->sweeping;
    size_t regions = (size_t)g->walls.max_regions;
    store_reserve(&s->wakes, (size_t)lattice_size(g->flow.lattice), b);
    store_reserve(&s->unswept, (size_t)lattice_size(g->dye_layer.lattice), b);
    store_reserve(&s->ledgers, regions * LEDGER_SIZE, b);
    store_reserve(&s->factors, regions * FACTOR_COUNT, b);
}

void sweeping_take(grid *g, batch *b) {
    const sweeping *s = &g->sweeping;
    lattice l = g->flow.lattice;
    reserve(g, b);
    survey_params survey = {l, g->flow.cell_size, .mover_count = upload_movers(g, b)};
    RUN(b, sweep_survey, l.columns, l.rows, &survey, .movers = s->movers.buffer,
        .pool = g->shapes.pool.buffer, .cells = g->flow.cells, .wakes = s->wakes.buffer);
    RUN(b, sweep_flow, l.columns + 1, l.rows + 1, &l, .cells = g->flow.cells,
        .earlier_cells = g->walls.earlier_cells, .wakes = s->wakes.buffer, .velocity = g->earlier,
        .kicked = g->kicked, .pressure = g->projection.pressure);
    ghosts_wrap(l, g->projection.pressure, 1, b);

    carrier flow = grid_carrier(g, &g->dye_layer, 0);
    RUN(b, sweep_dye, flow.carried.columns, flow.carried.rows, &flow, .cells = g->flow.cells,
        .earlier_cells = g->walls.earlier_cells, .wakes = s->wakes.buffer, .velocity = g->earlier,
        .dye = g->dye, .swept = g->carried, .unswept = s->unswept.buffer, .tallies = g->tallies,
        .ledgers = s->ledgers.buffer);
    buffers_swap(&g->dye, &g->carried);
}

void sweeping_repay(grid *g, float keep, batch *b) {
    const sweeping *s = &g->sweeping;
    carrier flow = grid_carrier(g, &g->dye_layer, 0);
    lattice l = flow.carried;
    share_params sharing = {walls_region_bound(&g->walls), keep};
    RUN(b, sweep_weigh, l.columns, l.rows, &flow, .cells = g->flow.cells,
        .earlier_cells = g->walls.earlier_cells, .wakes = s->wakes.buffer, .velocity = g->earlier,
        .dye = g->dye, .unswept = s->unswept.buffer, .ledgers = s->ledgers.buffer);
    RUN(b, sweep_share, sharing.regions, 1, &sharing, .shares = g->shares,
        .ledgers = s->ledgers.buffer, .factors = s->factors.buffer);
    RUN(b, sweep_repay, l.columns, l.rows, &flow, .cells = g->flow.cells,
        .earlier_cells = g->walls.earlier_cells, .wakes = s->wakes.buffer,
        .factors = s->factors.buffer, .dye = g->dye, .unswept = s->unswept.buffer,
        .repaid = g->carried);
    buffers_swap(&g->dye, &g->carried);
}
