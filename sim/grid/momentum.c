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

void momentum_advect(grid *g, batch *b) {
    lattice l = g->flow.lattice;
    carrier flow = grid_carrier(g, &g->flow, g->walls.open_edges);
    ghosts_fill(l, g->kicked, g->walls.bodies.buffer, b);
    RUN(b, flow_predict, l.columns + 1, l.rows + 1, &flow, .velocity = g->earlier,
        .kicked = g->kicked, .cells = g->flow.cells, .cuts = g->walls.cuts,
        .bodies = g->walls.bodies.buffer, .predicted = g->predicted, .paths = g->carried);
    ghosts_fill(l, g->predicted, g->walls.bodies.buffer, b);
    RUN(b, flow_correct, l.columns + 1, l.rows + 1, &flow, .velocity = g->earlier,
        .kicked = g->kicked, .cells = g->flow.cells, .predicted = g->predicted, .paths = g->carried,
        .advected = g->advected);
}

static void find_curl(grid *g, float aspect, batch *b) {
    lattice l = g->flow.lattice;
    curl_params params = {l, aspect};
    ghosts_wrap(l, g->advected, 2, b);
    RUN(b, flow_curl, l.columns, l.rows, &params, .velocity = g->advected, .cells = g->flow.cells,
        .curl = g->curl);
    ghosts_wrap(l, g->curl, 1, b);
}

void momentum_force(grid *g, batch *b) {
    lattice l = g->flow.lattice;
    const grid_params *settings = grid_params_of(g);
    double seconds = stage_step_seconds(g->stage);
    force_params params = {
        .kick = kick_params_of(g),
        .cell_size = g->flow.cell_size,
        .aspect = layer_metric(&g->flow).y,
        .confinement = settings->confinement * seconds,
        .keep = grid_left_by_decay(g, settings->velocity_decay),
        .brush_count = g->forces.count,
        .gives_flux = settings->viscosity == 0,
    };
    if (params.confinement > 0)
        find_curl(g, params.aspect, b);
    RUN(b, flow_force, l.columns + 1, l.rows + 1, &params, .advected = g->advected,
        .pressure = g->projection.pressure, .curl = g->curl, .dye = g->dye, .cells = g->flow.cells,
        .cuts = g->walls.cuts, .bodies = g->walls.bodies.buffer, .brushes = g->forces.store.buffer,
        .pool = g->shapes.pool.buffer, .forced = params.gives_flux ? g->earlier : g->predicted);
}
