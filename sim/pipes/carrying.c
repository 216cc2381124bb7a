// What a step does to a pipe world's dye. shaders/pipes/kernels.h has the method.

#include "shaders/grid/dye/kernels.h"
#include "sim/particles/cloud.h"
#include "sim/pipes/pipes_parts.h"

// In a step. A flow that needs more flushes its pipes within a few ticks anyway.
enum {
    MAX_CARRIES = 128
};

static bool is_open(const pipes *p, int cell, int face) {
    return p->layout.cells[cell].neighbours[face] != NONE && pipes_throttle(p, cell, face) > 0;
}

// It takes the cells before and after it along the axis, and no source among the three.
static bool may_slope(const pipes *p, int cell, int axis) {
    const int *next = &p->layout.cells[cell].neighbours[(size_t)2 * axis];
    return is_open(p, cell, 2 * axis) && is_open(p, cell, 2 * axis + 1) &&
           p->wet[cell].source == NONE && p->wet[next[0]].source == NONE &&
           p->wet[next[1]].source == NONE;
}

// Dye enters and leaves a terminal only with the liquid.
static bool is_in_terminal(const pipes *p, int cell) {
    return p->wet[cell].source != NONE && p->wet[cell].source < p->terminal_count;
}

static void link_cell(pipes *p, int index) {
    const pipe_cell *cell = &p->layout.cells[index];
    wet_cell *own = &p->wet[index];
    for (int face = 0; face < 4; face++) {
        if (!is_open(p, index, face))
            continue;
        int next = cell->neighbours[face];
        own->openings[face] = cell->openings[face];
        own->links |=
            (may_slope(p, index, face / 2) * SLOPES_OUT | may_slope(p, next, face / 2) * SLOPES_IN |
             !(is_in_terminal(p, index) || is_in_terminal(p, next)) * DIFFUSES)
            << face;
    }
    vec4 open = own->openings;
    p->most_openings =
        fmax(p->most_openings, max(open[0] + open[1], open[2] + open[3]) / cell->room);
}

static void number_sources(pipes *p) {
    p->terminal_count = 0;
    for (int i = 0; i < p->layout.piece_count; i++) {
        fitting *f = &p->fittings[i];
        f->source = is_terminal(pipes_object(p, f)) ? p->terminal_count++ : NONE;
    }
    p->source_count = p->terminal_count;
    p->held = reallocate(p->held, (size_t)p->source_count, sizeof *p->held);
    p->tallies = reallocate(p->tallies, 3 * (size_t)p->terminal_count, sizeof *p->tallies);
}

void carrying_link(pipes *p, batch *b) {
    number_sources(p);
    for (int i = 0; i < p->layout.count; i++) {
        const pipe_cell *cell = &p->layout.cells[i];
        int source = cell->fitting != NONE ? p->fittings[cell->fitting].source : NONE;
        p->wet[i] = (wet_cell){.index = cell->index, .source = source, .room = cell->room};
    }
    painted_find_sources(p);
    p->most_openings = 0;
    for (int i = 0; i < p->layout.count; i++)
        link_cell(p, i);
    store_upload(&p->device_wet, p->wet, (size_t)p->layout.count, b);
}

void carrying_take_flow(pipes *p, batch *b) {
    show_params params = {p->layer.cell_size, p->layout.count};
    float fastest = 0;
    float top_squared = 0;
    for (int i = 0; i < p->layout.count; i++) {
        vec4 out = max(p->fluxes[i], NOTHING);
        vec4 in = out - p->fluxes[i];
        vec4 shown = shown_of(params, p->wet[i], p->fluxes[i], 0);
        float passing = max(out[0] + out[1] + out[2] + out[3], in[0] + in[1] + in[2] + in[3]);
        if (p->wet[i].source == NONE)
            fastest = max(fastest, passing / p->wet[i].room);
        top_squared = max(top_squared, min(shown[0] * shown[0] + shown[1] * shown[1], 1e38f));
    }
    p->fastest_emptying = fastest;
    p->top_speed = sqrtf(top_squared);
    store_upload(&p->device_fluxes, p->fluxes, (size_t)params.count, b);
    store_upload(&p->device_pressures, p->pressures, (size_t)params.count, b);
    RUN_OVER(b, pipes_show, params.count, &params, .wet = p->device_wet.buffer,
             .fluxes = p->device_fluxes.buffer, .pressures = p->device_pressures.buffer,
             .shown = p->shown);
}

void carrying_hold(pipes *p, batch *b) {
    for (int i = 0; i < p->layout.piece_count; i++) {
        if (p->fittings[i].source != NONE)
            p->held[p->fittings[i].source] = vessel_dye(p, &p->fittings[i]);
    }
    store_upload(&p->device_held, p->held, (size_t)p->source_count, b);
    RUN_OVER(b, pipes_hold, p->layout.count, &p->layout.count, .wet = p->device_wet.buffer,
             .held = p->device_held.buffer, .dye = p->dye);
}

// Strokes are the grid's, which also wipes cells that are no longer wet.
static void settle(pipes *p, bool wipes, batch *b) {
    lattice l = p->layer.lattice;
    settle_params params = {
        .dye = l,
        .cell_size = p->layer.cell_size,
        .keep = wipes ? 0 : 1,
        .brush_count = p->paints.count,
        .has_solids = 1,
    };
    RUN(b, dye_settle, l.columns, l.rows, &params, .carried = p->carried, .cells = p->layer.cells,
        .shares = p->no_shares, .brushes = p->paints.store.buffer, .pool = p->shapes.pool.buffer,
        .dye = p->dye);
}

// The count is even, so that the dye ends where it began. It decays in each carry: once a step
// would leave stripes as long as the way that it goes in one.
static carry_params plan_carries(pipes *p) {
    vec2 size = p->layer.cell_size;
    double seconds = stage_step_seconds(p->stage);
    double area = p->stage->scene->params.pipes.dye_diffusion * seconds;
    double spreading = p->most_openings * (area / size.x / size.x + area / size.y / size.y);
    double emptying = p->fastest_emptying * seconds;
    double needed = (emptying + spreading / 1.5) / MOST_OUTFLOW;
    p->carry_count = 2 * (int)fmin(ceil(fmax(needed, 1e-9) / 2), MAX_CARRIES / 2.0);

    // Where they are too few the flow has first call on them, up to nine tenths.
    double room = p->carry_count * MOST_OUTFLOW;
    p->slowing = needed <= p->carry_count ? 1 : fmin(0.9 * room / emptying, 1);
    double spread_share =
        spreading > 0 ? fmin(1.5 * (room - p->slowing * emptying) / spreading, 1) : 0;
    area *= spread_share / p->carry_count;
    return (carry_params){
        .diffusion = {area / size.x / size.x, area / size.y / size.y},
        .seconds = seconds * p->slowing / p->carry_count,
        .fading = -expm1(-p->stage->scene->params.pipes.dye_decay * seconds / p->carry_count),
        .stride = p->layer.lattice.stride,
        .count = p->layout.count,
        .tallied = p->terminal_count,
    };
}

void carrying_step(pipes *p, bool wipes, batch *b) {
    size_t tally_count = 3 * (size_t)p->terminal_count;
    carry_params params = plan_carries(p);
    if (wipes)
        vessels_wipe(p);
    settle(p, wipes, b);
    carrying_hold(p, b);
    memset(p->tallies, 0, tally_count * sizeof *p->tallies);
    store_upload(&p->device_tallies, p->tallies, tally_count, b);
    for (int i = 0; i < p->carry_count; i++)
        RUN_OVER(b, pipes_carry, params.count, &params, .wet = p->device_wet.buffer,
                 .fluxes = p->device_fluxes.buffer, .held = p->device_held.buffer,
                 .dye = i % 2 ? p->carried : p->dye, .carried = i % 2 ? p->dye : p->carried,
                 .tallies = p->device_tallies.buffer);
    if (tally_count > 0)
        batch_download(b, p->device_tallies.buffer, p->tallies, tally_count * sizeof *p->tallies);
}
