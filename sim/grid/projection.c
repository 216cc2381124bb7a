#include "sim/grid/projection.h"

#include "shaders/grid/regions/kernels.h"
#include "sim/grid/ghosts.h"

enum {
    PLAIN_ITERATIONS_A_DIGIT = 6,
    MAZE_STEPS = 600,
};

static int level_end(level l) {
    return lattice_start(l.cells) + lattice_size(l.cells);
}

static int tile_count(lattice l) {
    return (l.columns / SUM_TILE_WIDTH + 1) * (l.rows / SUM_TILE_HEIGHT + 1);
}

void projection_create(projection *p, const walls *solid, arena *memory) {
    const layer *flow = solid->flow;
    *p = (projection){.walls = solid, .level_count = 1};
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
    p->pressure = arena_buffer(memory, (size_t)lattice_size(flow->lattice), sizeof(float));
    p->totals = arena_buffer(memory, 3 * (size_t)solid->max_regions, sizeof(fixed_sum));
    p->steps = arena_buffer(memory, (size_t)solid->max_regions, sizeof(vec4));
    p->means = arena_buffer(memory, (size_t)solid->max_regions, sizeof(float));
    maze_create(&p->maze, solid, memory);
}

void projection_destroy(projection *p) {
    maze_destroy(&p->maze);
}

static level_params level_pair(const projection *p, int fine) {
    level l = p->levels[fine];
    return (level_params){l, level_coarser(l), layer_metric(p->walls->flow)};
}

void projection_rebuild(projection *p, batch *b) {
    level_params pair = level_pair(p, 0);
    maze_forget(&p->maze);
    RUN(b, pressure_weigh, pair.fine.cells.columns + 1, pair.fine.cells.rows + 1, &pair,
        .cuts = p->walls->cuts, .x_weights = p->x_weights, .y_weights = p->y_weights);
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
        ghosts_wrap(pair.fine.cells, p->correction, 1, b);
    }
}

static sum_params sum_params_of(const projection *p) {
    return (sum_params){
        .grid = p->walls->flow->lattice,
        .speed_ratio = layer_metric(p->walls->flow).x,
        .is_first = p->recorded_iterations == 0,
        .has_solids = walls_have_solids(p->walls),
        .region_count = walls_region_bound(p->walls),
    };
}

static judge_params judge_params_of(const projection *p, bool is_start) {
    return (judge_params){tile_count(p->walls->flow->lattice), is_start, p->tolerance,
                          p->walls->solids.inflow};
}

// Once the correction has been found.
static void record_iteration(projection *p, batch *b) {
    sum_params params = sum_params_of(p);
    lattice l = params.grid;
    buffer *cells = p->walls->flow->cells;
    judge_params judged = judge_params_of(p, false);
    buffer *direction = p->directions[p->recorded_iterations % 2];
    buffer *next_direction = p->directions[++p->recorded_iterations % 2];

    RUN(b, pressure_measure, l.columns + 1, l.rows + 1, &params, .progress = p->progress,
        .cells = cells, .x_weights = p->x_weights, .y_weights = p->y_weights,
        .residual = p->residual, .correction = p->correction, .direction = direction,
        .totals = p->totals);
    RUN(b, pressure_aim, params.region_count, 1, &params, .progress = p->progress,
        .totals = p->totals, .steps = p->steps);
    RUN(b, pressure_update, l.columns + 1, l.rows + 1, &params, .progress = p->progress,
        .cells = cells, .steps = p->steps, .x_weights = p->x_weights, .y_weights = p->y_weights,
        .correction = p->correction, .direction = direction, .next_direction = next_direction,
        .residual = p->residual, .pressure = p->pressure, .velocity = p->velocity, .sums = p->sums);
    ghosts_wrap(l, next_direction, 1, b);
    RUN(b, pressure_judge, 1, 1, &judged, .sums = p->sums, .progress = p->progress);
}

static void record_iterations(projection *p, int count, batch *b) {
    for (int i = 0; i < count; i++) {
        record_cycle(p, b);
        record_iteration(p, b);
    }
    batch_download(b, p->progress, &p->outcome, sizeof p->outcome);
}

// Without solids the cycle is never at a loss, and may take as many as the tolerance needs.
static int plain_iterations_left(const projection *p) {
    int allowed = (int)lround(PLAIN_ITERATIONS_A_DIGIT * fmax(-log10f(p->tolerance), 2));
    return (walls_have_solids(p->walls) ? allowed : MAX_ITERATIONS) - p->recorded_iterations;
}

static maze_buffers buffers_for_maze(const projection *p) {
    return (maze_buffers){p->progress, p->x_weights, p->y_weights, p->residual, p->correction};
}

static void ask_maze(projection *p, batch *b) {
    maze_ask(&p->maze, buffers_for_maze(p), b);
    batch_download(b, p->progress, &p->outcome, sizeof p->outcome);
    p->is_asking_maze = true;
}

static void answer_maze(projection *p, batch *b) {
    if (maze_answer(&p->maze, buffers_for_maze(p), sqrtf(p->outcome.remaining), b)) {
        record_cycle(p, b);
        maze_merge(&p->maze, buffers_for_maze(p), b);
        ghosts_wrap(p->walls->flow->lattice, p->correction, 1, b);
        record_iteration(p, b);
    }
    ask_maze(p, b);
}

static mean_params mean_params_of(const projection *p, float unit) {
    return (mean_params){p->walls->flow->lattice, p->walls->open_edges,
                         walls_region_bound(p->walls), .unit = unit};
}

static void find_means(projection *p, buffer *values, float unit, batch *b) {
    mean_params params = mean_params_of(p, unit);
    RUN(b, regions_sum, params.grid.columns, params.grid.rows, &params, .values = values,
        .cells = p->walls->flow->cells, .totals = p->totals);
    RUN(b, regions_mean, params.region_count, 1, &params, .totals = p->totals, .means = p->means);
}

static void find_residual(projection *p, bool has_means, float viscous_share, batch *b) {
    sum_params params = sum_params_of(p);
    params.has_means = has_means;
    params.viscous_share = viscous_share;
    RUN(b, pressure_begin, params.grid.columns + 1, params.grid.rows + 1, &params,
        .velocity = p->velocity, .cells = p->walls->flow->cells, .means = p->means,
        .residual = p->residual, .pressure = p->pressure, .sums = p->sums);
}

// A moving wall or an inflow may push fluid into a sealed region. No pressure can undo that, so it
// is spread evenly over the region, which is squeezed.
static bool may_be_squeezed(const walls *w) {
    bool is_one_open_region = w->open_edges != 0 && !walls_have_solids(w);
    return w->solids.is_moving || (w->inflow_edges != 0 && !is_one_open_region);
}

void projection_start(projection *p, buffer *velocity, float tolerance, float viscous_rate,
                      batch *b) {
    lattice l = p->walls->flow->lattice;
    p->velocity = velocity;
    p->tolerance = tolerance;
    p->recorded_iterations = 0;

    ghosts_wrap(l, p->velocity, 2, b);
    if (may_be_squeezed(p->walls)) {
        find_residual(p, false, 0, b);
        find_means(p, p->residual, 1, b);
    }
    find_residual(p, may_be_squeezed(p->walls), viscous_rate, b);
    judge_params start = judge_params_of(p, true);
    RUN(b, pressure_judge, 1, 1, &start, .sums = p->sums, .progress = p->progress);
    p->maze_steps_left = walls_have_solids(p->walls) ? max(p->maze_steps_left - 1, 0.0f) : 0;
    if (p->maze_steps_left > 0)
        ask_maze(p, b);
    else
        record_iterations(p, min((int)lroundf(p->expected_iterations), plain_iterations_left(p)),
                          b);
}

static void go_on(projection *p, batch *b) {
    if (p->is_asking_maze) {
        answer_maze(p, b);
    } else if (plain_iterations_left(p) > 0) {
        record_iterations(p, min(2 + p->recorded_iterations / 2, plain_iterations_left(p)), b);
    } else {
        p->maze_steps_left = MAZE_STEPS;
        ask_maze(p, b);
    }
}

bool projection_finish(projection *p, batch *b) {
    if (p->outcome.is_done == 0) {
        go_on(p, b);
        return false;
    }
    // Such a batch is not taken for a step's last, so an empty one follows it.
    if (p->is_asking_maze) {
        p->is_asking_maze = false;
        return false;
    }
    // An iteration too many costs less than a second batch, so the guess falls slowly.
    p->expected_iterations = max(p->outcome.iterations, 0.98f * p->expected_iterations);
    return true;
}

// A pressure is about a speed times the world's length in cells, or far more in a thick fluid.
void projection_find_gauge(projection *p, float viscous_rate, batch *b) {
    lattice l = p->walls->flow->lattice;
    find_means(p, p->pressure, 16.0f * max(l.columns, l.rows) * (1 + viscous_rate), b);
}

void projection_level(projection *p, float viscous_rate, batch *b) {
    mean_params params = mean_params_of(p, 1);
    projection_find_gauge(p, viscous_rate, b);
    RUN(b, regions_level, params.grid.columns, params.grid.rows, &params,
        .cells = p->walls->flow->cells, .means = p->means, .values = p->pressure);
}

void projection_extend(projection *p, batch *b) {
    const layer *flow = p->walls->flow;
    RUN(b, pressure_extend, flow->lattice.columns, flow->lattice.rows, &flow->lattice,
        .cells = flow->cells, .pressure = p->pressure);
}
