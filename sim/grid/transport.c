// What a step does to the dye. shaders/grid/dye/kernels.h has the method.

#include "shaders/grid/dye/kernels.h"
#include "sim/grid/grid_parts.h"

enum {
    MAX_DIFFUSIONS = 24
};

// For both axes together. At 0.5 a chequered pattern would never fade.
static const double highest_diffusion_rate = 0.4;

static carrier dye_carrier(const grid *g) {
    return grid_carrier(g, &g->dye_layer, g->walls.open_edges | g->walls.inflow_edges);
}

void transport_carry(grid *g, batch *b) {
    const layer *on = &g->dye_layer;
    lattice l = on->lattice;
    carrier flow = dye_carrier(g);
    int regions = walls_region_bound(&g->walls);

    RUN(b, dye_carry, l.columns, l.rows, &flow, .velocity = g->earlier, .cells = on->cells,
        .dye = g->dye, .carried = g->carried, .tallies = g->tallies);
    if (flow.passing_edges)
        RUN(b, dye_escape, max(l.columns, l.rows), EDGE_COUNT, &flow, .velocity = g->earlier,
            .cells = on->cells, .dye = g->dye, .tallies = g->tallies);
    RUN(b, dye_balance, regions, 1, &regions, .tallies = g->tallies, .shares = g->shares);
}

void transport_settle(grid *g, float keep, batch *b) {
    const layer *on = &g->dye_layer;
    settle_params params = {
        .dye = on->lattice,
        .cell_size = on->cell_size,
        .keep = keep,
        .brush_count = g->paints.count,
        .has_solids = walls_have_solids(&g->walls),
    };
    RUN(b, dye_settle, on->lattice.columns, on->lattice.rows, &params, .carried = g->carried,
        .cells = on->cells, .shares = g->shares, .brushes = g->paints.store.buffer,
        .pool = g->shapes.pool.buffer, .dye = g->dye);
}

// The passes go from the widest spread down to 1, so the last ones smooth what the first leave.
static int spread_of_pass(int pass, int widest) {
    double left = 1 - (double)pass / (MAX_DIFFUSIONS - 1);
    return 1 + (int)lround((widest - 1) * left * left);
}

// How much diffusion the passes can give, in squared cells.
static double capacity_of(int passes, int widest) {
    double sum = 0;
    for (int pass = 0; pass < passes; pass++)
        sum += highest_diffusion_rate * pow(spread_of_pass(pass, widest), 2);
    return sum;
}

// An explicit pass between cells that are n apart diffuses n² times as much, so fast diffusion
// takes no more than a fixed number of them.
void transport_diffuse(grid *g, batch *b) {
    const layer *on = &g->dye_layer;
    lattice l = on->lattice;
    double area = grid_params_of(g)->dye_diffusion * stage_step_seconds(g->stage);
    double along_x = area / on->cell_size.x / on->cell_size.x;
    double along_y = area / on->cell_size.y / on->cell_size.y;
    double total = along_x + along_y;
    int passes = (int)fmin(ceil(total / highest_diffusion_rate), MAX_DIFFUSIONS);

    bool has_solids = walls_have_solids(&g->walls);
    int limit = min(min(l.columns, l.rows), has_solids ? MAX_CLEARANCE : INT32_MAX);
    int widest = 1;
    while (widest < limit && capacity_of(passes, widest) < total)
        widest++;

    for (int pass = 0; pass < passes; pass++) {
        double scale = highest_diffusion_rate / fmax(capacity_of(passes, widest), total);
        diffuse_params params = {
            l, {along_x * scale, along_y * scale}, spread_of_pass(pass, widest), has_solids};
        RUN(b, dye_diffuse, l.columns, l.rows, &params, .cells = on->cells, .dye = g->dye,
            .diffused = g->carried);
        buffers_swap(&g->dye, &g->carried);
    }
}
