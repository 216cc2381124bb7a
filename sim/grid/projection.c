#include "sim/grid/projection.h"

static int level_end(level l) {
    return lattice_start(l.cells) + lattice_size(l.cells);
}

static int tile_count(lattice l) {
    return (l.columns / SUM_TILE_WIDTH + 1) * (l.rows / SUM_TILE_HEIGHT + 1);
}

void projection_create(projection *p, const layer *flow, buffer *velocity, arena *memory) {
    *p = (projection){.flow = flow, .velocity = velocity, .level_count = 1};
    p->levels[0] = (level){flow->lattice, {1, 1}};
    for (; !level_is_coarsest(p->levels[p->level_count - 1]); p->level_count++)
        p->levels[p->level_count] = level_coarser(p->levels[p->level_count - 1]);

    int pyramid_size = level_end(p->levels[p->level_count - 1]);
    while (pyramid_size - lattice_start(p->levels[p->summit].cells) > SUMMIT_CELLS)
        p->summit++;

    p->x_weights = arena_buffer(memory, (size_t)pyramid_size, sizeof(float));
    p->y_weights = arena_buffer(memory, (size_t)pyramid_size, sizeof(float));
    p->residual = arena_buffer(memory, (size_t)pyramid_size, sizeof(float));
    p->correction = arena_buffer(memory, (size_t)pyramid_size, sizeof(float));
    for (int i = 0; i < 2; i++)
        p->directions[i] = arena_buffer(memory, (size_t)lattice_size(flow->lattice), sizeof(float));
    p->sums = arena_buffer(memory, (size_t)tile_count(flow->lattice), sizeof(vec4));
    p->progress = arena_buffer(memory, 1, sizeof(solve_progress));
}

static level_params level_pair(const projection *p, int fine) {
    vec2 cell = p->flow->cell_size;
    level l = p->levels[fine];
    return (level_params){l, level_coarser(l), {cell.y / cell.x, cell.x / cell.y}};
}

void projection_rebuild(projection *p, batch *b) {
    level_params pair = level_pair(p, 0);
    RUN(b, pressure_weigh, pair.fine.cells.columns + 1, pair.fine.cells.rows + 1, &pair,
        .cells = p->flow->cells, .x_weights = p->x_weights, .y_weights = p->y_weights);
    for (int i = 0; i + 1 < p->level_count; i++) {
        pair = level_pair(p, i);
        RUN(b, pressure_coarsen, pair.coarse.cells.columns + 1, pair.coarse.cells.rows + 1, &pair,
            .x_weights = p->x_weights, .y_weights = p->y_weights);
    }
}

// From the residual, a correction that would remove most of it.
static void record_cycle(const projection *p, batch *b) {
    for (int i = 0; i < p->summit; i++) {
        level_params pair = level_pair(p, i);
        RUN(b, pressure_restrict, pair.coarse.cells.columns, pair.coarse.cells.rows, &pair,
            .progress = p->progress, .residual = p->residual);
    }

    level_params top = level_pair(p, p->summit);
    RUN(b, pressure_summit, 1, 1, &top, .progress = p->progress, .x_weights = p->x_weights,
        .y_weights = p->y_weights, .residual = p->residual, .correction = p->correction);

    for (int i = p->summit - 1; i >= 0; i--) {
        level_params pair = level_pair(p, i);
        RUN(b, pressure_relax, pair.fine.cells.columns, pair.fine.cells.rows, &pair,
            .progress = p->progress, .x_weights = p->x_weights, .y_weights = p->y_weights,
            .residual = p->residual, .correction = p->correction);
    }
}

static sum_params sum_params_of(const projection *p) {
    vec2 cell = p->flow->cell_size;
    return (sum_params){p->flow->lattice, cell.y / cell.x, p->recorded_iterations == 0};
}

static void record_iteration(projection *p, batch *b) {
    lattice l = p->flow->lattice;
    sum_params params = sum_params_of(p);
    judge_params totals = {.tile_count = tile_count(l), .tolerance = p->tolerance};
    buffer *direction = p->directions[p->recorded_iterations % 2];
    buffer *next_direction = p->directions[++p->recorded_iterations % 2];

    record_cycle(p, b);
    RUN(b, pressure_measure, l.columns + 1, l.rows + 1, &params, .progress = p->progress,
        .x_weights = p->x_weights, .y_weights = p->y_weights, .residual = p->residual,
        .correction = p->correction, .direction = direction, .sums = p->sums);
    RUN(b, pressure_aim, 1, 1, &totals, .sums = p->sums, .progress = p->progress);
    RUN(b, pressure_update, l.columns + 1, l.rows + 1, &params, .progress = p->progress,
        .x_weights = p->x_weights, .y_weights = p->y_weights, .correction = p->correction,
        .direction = direction, .next_direction = next_direction, .residual = p->residual,
        .velocity = p->velocity, .sums = p->sums);
    RUN(b, pressure_judge, 1, 1, &totals, .sums = p->sums, .progress = p->progress);
}

static void record_iterations(projection *p, int count, batch *b) {
    for (int i = 0; i < count; i++)
        record_iteration(p, b);
    batch_download(b, p->progress, &p->outcome, sizeof p->outcome);
}

void projection_start(projection *p, float tolerance, batch *b) {
    lattice l = p->flow->lattice;
    p->tolerance = tolerance;
    p->recorded_iterations = 0;

    sum_params params = sum_params_of(p);
    judge_params start = {.tile_count = tile_count(l), .is_start = 1, .tolerance = tolerance};
    RUN(b, pressure_begin, l.columns + 1, l.rows + 1, &params, .velocity = p->velocity,
        .residual = p->residual, .sums = p->sums);
    RUN(b, pressure_judge, 1, 1, &start, .sums = p->sums, .progress = p->progress);
    record_iterations(p, (int)lroundf(p->expected_iterations), b);
}

bool projection_finish(projection *p, batch *b) {
    if (p->outcome.is_done == 0) {
        record_iterations(p, 2 + p->recorded_iterations / 2, b);
        return false;
    }
    // An iteration too many costs less than a second batch, so the guess falls slowly.
    p->expected_iterations = max(p->outcome.iterations, 0.98f * p->expected_iterations);
    return true;
}
