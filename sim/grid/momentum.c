// What a step does to the velocity, up to viscosity. shaders/grid/flow/kernels.h has the method.

#include "shaders/grid/flow/kernels.h"
#include "sim/grid/ghosts.h"
#include "sim/grid/grid_parts.h"

// A half is the most accurate share, but in a thin fluid nothing would then take away the energy
// that advection's errors add to a fast eddy. In a thick one the pressure mostly balances viscous
// stress. That is not carried along, so neither may the pressure be.
static kick_params kick_params_of(const grid *g) {
    float rate = viscosity_mean_rate(g);
    float thinness = 1 / (1 + 100 * rate);
    float share = (0.5f - 0.05f * thinness) / (1 + rate * rate);
    double seconds = stage_step_seconds(g->stage);
    return (kick_params){
        .grid = g->flow.lattice,
        .dye = g->dye_layer.lattice,
        .metric = layer_metric(&g->flow),
        .early_share = share,
        .lift = grid_params_of(g)->buoyancy * seconds * seconds / g->flow.cell_size.y,
        .has_solids = walls_have_solids(&g->walls),
    };
}

void momentum_kick(grid *g, batch *b) {
    kick_params params = kick_params_of(g);
    lattice l = params.grid;
    ghosts_wrap(l, g->projection.pressure, 1, b);
    RUN(b, flow_kick, l.columns + 1, l.rows + 1, &params, .velocity = g->velocity,
        .pressure = g->projection.pressure, .cells = g->flow.cells, .cuts = g->walls.cuts,
        .bodies = g->walls.bodies.buffer, .dye = g->dye, .kicked = g->kicked,
        .earlier = g->earlier);
}

// The kick has mirrored them, but walls may have swept since, or the edges have gained their grip.
void momentum_fill_ghosts(grid *g, batch *b) {
    buffer *kicked_and_traced[] = {g->kicked, g->earlier};
    for (size_t i = 0; i < COUNT_OF(kicked_and_traced); i++) {
        if (g->stage->has_changed)
            ghosts_fill(g->flow.lattice, kicked_and_traced[i], g->walls.bodies.buffer, b);
        else
            ghosts_wrap(g->flow.lattice, kicked_and_traced[i], 2, b);
    }
}

static void advect(grid *g, buffer *predicted, buffer *advected, batch *b) {
    lattice l = g->flow.lattice;
    carrier flow = grid_carrier(g, &g->flow, g->walls.open_edges);
    RUN(b, flow_predict, l.columns + 1, l.rows + 1, &flow, .velocity = g->earlier,
        .kicked = g->kicked, .cells = g->flow.cells, .cuts = g->walls.cuts,
        .bodies = g->walls.bodies.buffer, .predicted = predicted, .paths = advected);
    ghosts_wrap(l, predicted, 2, b);
    RUN(b, flow_correct, l.columns + 1, l.rows + 1, &flow, .velocity = g->earlier,
        .kicked = g->kicked, .cells = g->flow.cells, .predicted = predicted, .advected = advected);
}

static void force(grid *g, buffer *advected, batch *b) {
    lattice l = g->flow.lattice;
    const grid_params *settings = grid_params_of(g);
    vec2 metric = layer_metric(&g->flow);
    double swirl = settings->confinement * stage_step_seconds(g->stage);
    force_params params = {
        .kick = kick_params_of(g),
        .cell_size = g->flow.cell_size,
        .confinement = {swirl * sqrtf(metric.x), swirl * sqrtf(metric.y)},
        .keep = grid_left_by_decay(g, settings->velocity_decay),
        .brush_count = g->forces.count,
        .gives_flux = settings->viscosity == 0,
    };
    if (params.confinement.x > 0)
        ghosts_wrap(l, advected, 2, b);
    RUN(b, flow_force, l.columns + 1, l.rows + 1, &params, .velocity = advected,
        .pressure = g->projection.pressure, .dye = g->dye, .cells = g->flow.cells,
        .cuts = g->walls.cuts, .bodies = g->walls.bodies.buffer, .brushes = g->forces.store.buffer,
        .pool = g->shapes.pool.buffer, .forced = g->earlier);
}

void momentum_advect_and_force(grid *g, batch *b) {
    buffer *predicted = buffer_half(g->carried, 0);
    buffer *advected = buffer_half(g->carried, 1);
    advect(g, predicted, advected, b);
    force(g, advected, b);
}
