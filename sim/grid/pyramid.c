#include "sim/grid/pyramid.h"

static bool fits_summit(level l) {
    return max(l.cells.columns, l.cells.rows) <= SUMMIT_SIDE;
}

void pyramid_create(pyramid *p, const walls *solid, arena *memory) {
    lattice flow = solid->flow->lattice;
    *p = (pyramid){.walls = solid, .summit = 1, .coarsest = 1};
    p->levels[0] = (level){flow, {1, 1}};
    p->levels[1] = level_coarser(p->levels[0]);
    p->levels[1].cells.origin -= lattice_start(p->levels[1].cells);
    for (int i = 2; i < PYRAMID_MAX_LEVELS; i++)
        p->levels[i] = level_coarser(p->levels[i - 1]);
    while (!fits_summit(p->levels[p->summit]))
        p->summit++;
    while (!level_is_coarsest(p->levels[p->coarsest]))
        p->coarsest++;

    // Restriction may go on past the coarsest level, onto single cells.
    size_t size = (size_t)lattice_start(p->levels[PYRAMID_MAX_LEVELS - 1].cells);
    p->tiles = arena_buffer(memory, (size_t)tile_count(flow), sizeof(int));
    p->x_weights = arena_buffer(memory, size, sizeof(float));
    p->y_weights = arena_buffer(memory, size, sizeof(float));
    p->residual = arena_buffer(memory, size, sizeof(float));
    p->correction = arena_buffer(memory, size, sizeof(float));
}

level_params pyramid_pair(const pyramid *p, int fine) {
    return (level_params){p->levels[fine], p->levels[fine + 1], layer_metric(p->walls->flow)};
}

void pyramid_rebuild(const pyramid *p, batch *b) {
    const layer *flow = p->walls->flow;
    level_params pair = pyramid_pair(p, 0);
    RUN(b, pressure_survey, flow->lattice.columns + 1, flow->lattice.rows + 1, &flow->lattice,
        .cells = flow->cells, .cuts = p->walls->cuts, .tiles = p->tiles);
    RUN(b, pressure_weigh, pair.coarse.cells.columns + 1, pair.coarse.cells.rows + 1, &pair,
        .cuts = p->walls->cuts, .x_weights = p->x_weights, .y_weights = p->y_weights);
    for (int i = 1; i < p->coarsest; i++) {
        pair = pyramid_pair(p, i);
        RUN(b, pressure_coarsen, pair.coarse.cells.columns + 1, pair.coarse.cells.rows + 1, &pair,
            .x_weights = p->x_weights, .y_weights = p->y_weights);
    }
}

static void restrict_from(const pyramid *p, int fine, buffer *residual, batch *b) {
    level_params pair = pyramid_pair(p, fine);
    RUN(b, pressure_restrict, pair.fine.cells.columns, pair.fine.cells.rows, &pair,
        .residual = residual, .coarse_residual = p->residual);
}

void pyramid_restrict(const pyramid *p, const solve *s, batch *b) {
    restrict_from(p, 0, s->residual, b);
}

static void record_summit(const pyramid *p, const solve *s, bool only_judges, batch *b) {
    summit_params params = {
        .levels = pyramid_pair(p, p->summit),
        .tile_count = tile_count(p->levels[0].cells),
        .iterations = s->iterations,
        .tolerance = s->tolerance,
        .inflow = p->walls->solids.inflow,
        .only_judges = only_judges,
        .end = lattice_start(p->levels[p->coarsest + 2].cells),
    };
    RUN(b, pressure_summit, 1, 1, &params, .sums = s->sums, .x_weights = p->x_weights,
        .y_weights = p->y_weights, .progress = s->progress, .residual = p->residual,
        .correction = p->correction);
}

void pyramid_cycle(const pyramid *p, const solve *s, batch *b) {
    for (int i = RESTRICTED_LEVELS; i < p->summit; i += RESTRICTED_LEVELS)
        restrict_from(p, i, p->residual, b);
    record_summit(p, s, false, b);

    for (int i = p->summit - 1; i > 0; i--) {
        level_params pair = pyramid_pair(p, i);
        RUN(b, pressure_relax, pair.fine.cells.columns, pair.fine.cells.rows, &pair,
            .progress = s->progress, .x_weights = p->x_weights, .y_weights = p->y_weights,
            .residual = p->residual, .correction = p->correction);
    }
    level_params pair = pyramid_pair(p, 0);
    RUN(b, pressure_polish, pair.fine.cells.columns, pair.fine.cells.rows, &pair,
        .progress = s->progress, .x_weights = p->x_weights, .y_weights = p->y_weights,
        .residual = s->residual, .correction = p->correction, .tiles = p->tiles,
        .cuts = p->walls->cuts, .search = s->search);
}

void pyramid_judge(const pyramid *p, const solve *s, batch *b) {
    record_summit(p, s, true, b);
}
