#include "sim/grid/projection.h"

#include "shaders/grid/regions/kernels.h"
#include "sim/grid/ghosts.h"

enum {
    PLAIN_ITERATIONS_A_DIGIT = 6,
    MAZE_STEPS = 600,
};

// One iteration seldom leaves less than this share of a stirred flow's residual.
static const float least_left_by_one = 0.02f;

void projection_create(projection *p, const walls *solid, arena *memory) {
    lattice l = solid->flow->lattice;
    *p = (projection){.walls = solid};
    pyramid_create(&p->pyramid, solid, memory);
    p->solve.sums = arena_buffer(memory, (size_t)tile_count(l), sizeof(vec4));
    p->solve.progress = arena_buffer(memory, 1, sizeof(solve_progress));
    p->pressure = arena_buffer(memory, (size_t)lattice_size(l), sizeof(float));
    p->totals = arena_buffer(memory, 3 * (size_t)solid->max_regions, sizeof(fixed_sum));
    p->tried_totals = arena_buffer(memory, 3 * (size_t)solid->max_regions, sizeof(fixed_sum));
    p->steps = arena_buffer(memory, (size_t)solid->max_regions, sizeof(vec4));
    p->means = arena_buffer(memory, (size_t)solid->max_regions, sizeof(float));
    maze_create(&p->maze, solid, memory);
}

void projection_destroy(projection *p) {
    maze_destroy(&p->maze);
}

void projection_rebuild(projection *p, batch *b) {
    maze_forget(&p->maze);
    pyramid_rebuild(&p->pyramid, b);
}

static sum_params sum_params_of(const projection *p) {
    lattice l = p->walls->flow->lattice;
    return (sum_params){
        .grid = l,
        .coarse = p->pyramid.levels[1].cells,
        .metric = layer_metric(p->walls->flow),
        .is_first = p->solve.iterations == 0,
        .last_direction = p->solve.iterations > 1 ? lattice_size(l) : 0,
        .region_count = walls_region_bound(p->walls),
    };
}

// Once the correction has been found.
static void record_step(projection *p, bool follows_trial, batch *b) {
    solve *s = &p->solve;
    sum_params params = sum_params_of(p);
    params.follows_trial = follows_trial;
    lattice l = params.grid;
    buffer *cells = p->walls->flow->cells;

    ghosts_wrap(l, s->search, 1, b);
    RUN(b, pressure_measure, l.columns + 1, l.rows + 1, &params, .progress = s->progress,
        .tiles = p->pyramid.tiles, .cells = cells, .cuts = p->walls->cuts,
        .last_search = p->last_search, .search = s->search, .residual = s->residual,
        .totals = p->totals);
    RUN(b, pressure_aim, params.region_count, 1, &params, .progress = s->progress,
        .totals = p->totals, .tried_totals = p->tried_totals, .steps = p->steps);
    RUN(b, pressure_update, l.columns + 1, l.rows + 1, &params, .progress = s->progress,
        .tiles = p->pyramid.tiles, .cells = cells, .cuts = p->walls->cuts,
        .last_search = p->last_search, .search = s->search, .steps = p->steps,
        .residual = s->residual, .coarse_residual = p->pyramid.residual, .pressure = p->pressure,
        .velocity = p->velocity, .sums = s->sums);
    if (!params.is_first)
        ghosts_wrap(l, s->search, 2, b);
    buffers_swap(&s->search, &p->last_search);
    s->iterations++;
}

// Once the first correction has been found: finds the second, for what the first would leave.
static void record_trial(projection *p, batch *b) {
    solve *s = &p->solve;
    sum_params params = sum_params_of(p);
    lattice l = params.grid;
    ghosts_wrap(l, s->search, 1, b);
    RUN(b, pressure_try, l.columns + 1, l.rows + 1, &params, .progress = s->progress,
        .tiles = p->pyramid.tiles, .cells = p->walls->flow->cells, .cuts = p->walls->cuts,
        .last_search = p->last_search, .search = s->search, .residual = s->residual,
        .totals = p->tried_totals, .leftover = p->leftover, .coarse_residual = p->pyramid.residual);
    buffers_swap(&s->search, &p->last_search);
    s->iterations++;

    solve tried = *s;
    tried.residual = p->leftover;
    pyramid_cycle(&p->pyramid, &tried, b);
}

static void ask_progress(projection *p, batch *b) {
    pyramid_judge(&p->pyramid, &p->solve, b);
    batch_download(b, p->solve.progress, &p->outcome, sizeof p->outcome);
}

// A trial loses a little where several regions want steps of unlike lengths, as on the two sides of
// a piston.
static bool starts_with_trial(const projection *p) {
    return p->solve.iterations == 0 && p->solve.tolerance < least_left_by_one &&
           !p->walls->solids.is_moving;
}

static void record_iterations(projection *p, int count, batch *b) {
    for (int end = p->solve.iterations + count; p->solve.iterations < end;) {
        bool is_trial = starts_with_trial(p);
        pyramid_cycle(&p->pyramid, &p->solve, b);
        if (is_trial)
            record_trial(p, b);
        record_step(p, is_trial, b);
    }
    ask_progress(p, b);
}

// Without solids the cycle is never at a loss, and may take as many as the tolerance needs.
static int plain_iterations_left(const projection *p) {
    int allowed = (int)lround(PLAIN_ITERATIONS_A_DIGIT * fmax(-log10f(p->solve.tolerance), 2));
    return (walls_have_solids(p->walls) ? allowed : MAX_ITERATIONS) - p->solve.iterations;
}

static void ask_maze(projection *p, batch *b) {
    ask_progress(p, b);
    maze_ask(&p->maze, &p->solve, b);
    p->is_asking_maze = true;
}

static void answer_maze(projection *p, batch *b) {
    if (maze_answer(&p->maze, &p->pyramid, &p->solve, sqrtf(p->outcome.remaining), b)) {
        pyramid_restrict(&p->pyramid, &p->solve, b);
        pyramid_cycle(&p->pyramid, &p->solve, b);
        maze_merge(&p->maze, &p->solve, b);
        record_step(p, false, b);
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
        .tiles = p->pyramid.tiles, .cells = p->walls->flow->cells, .totals = p->totals);
    RUN(b, regions_mean, params.region_count, 1, &params, .totals = p->totals, .means = p->means);
}

static void find_residual(projection *p, bool has_means, float viscous_share, batch *b) {
    sum_params params = sum_params_of(p);
    params.has_means = has_means;
    params.viscous_share = viscous_share;
    RUN(b, pressure_begin, params.grid.columns + 1, params.grid.rows + 1, &params,
        .velocity = p->velocity, .tiles = p->pyramid.tiles, .cells = p->walls->flow->cells,
        .means = p->means, .residual = p->solve.residual, .coarse_residual = p->pyramid.residual,
        .pressure = p->pressure, .sums = p->solve.sums, .search = p->solve.search,
        .last_search = p->last_search);
}

// A moving wall or an inflow may push fluid into a sealed region. No pressure can undo that, so it
// is spread evenly over the region, which is squeezed.
static bool may_be_squeezed(const walls *w) {
    bool is_one_open_region = w->open_edges != 0 && !walls_have_solids(w);
    return w->solids.is_moving || (w->inflow_edges != 0 && !is_one_open_region);
}

void projection_start(projection *p, buffer *velocity, scratch borrowed, float tolerance,
                      float viscous_rate, batch *b) {
    lattice l = p->walls->flow->lattice;
    p->velocity = velocity;
    p->solve.residual = buffer_half(borrowed.of[0], 0);
    p->leftover = buffer_half(borrowed.of[0], 1);
    p->solve.search = borrowed.of[1];
    p->last_search = borrowed.of[2];
    p->solve.tolerance = tolerance;
    p->solve.iterations = 0;

    ghosts_wrap(l, p->velocity, 2, b);
    if (may_be_squeezed(p->walls)) {
        find_residual(p, false, 0, b);
        find_means(p, p->solve.residual, 1, b);
    }
    find_residual(p, may_be_squeezed(p->walls), viscous_rate, b);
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
        record_iterations(p, min(2 + p->solve.iterations / 2, plain_iterations_left(p)), b);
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
