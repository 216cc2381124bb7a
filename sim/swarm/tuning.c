// From a swarm's scene to the numbers that its kernels take.

#include "sim/particles/vectors.h"
#include "sim/swarm/swarm_parts.h"

enum {
    // The longest side is from this many grains to twice as many.
    FLAT_GRAINS = 256,
    SPATIAL_GRAINS = 48,
    CELLS_PER_BOID = 8,
    LEAST_CELLS = 1 << 16,
    MOST_CELLS = 1 << 25,
    // A small flock may have more, so that they are narrow enough in a wide world.
    SPARE_CELLS_PER_BOID = 128,
    MOST_SPARE_CELLS = 1 << 20,
    // The most that a boid looks at. A smaller flock than this shares the looks of one this large.
    MOST_SEEN = 288,
    SMALL_FLOCK = 1 << 13,
};

// How fast each rule acts at a strength of 1, in units of the time that a boid takes to cover its
// radius.
// A flock in space has more neighbours at the same spacing, so it parts harder.
static const double flat_separation_rate = 2.25;
static const double spatial_separation_rate = 6;
static const double alignment_rate = 32;
static const double cohesion_rate = 8;
static const double recovery_rate = 1;
// In 1/s, where that would be slower.
static const double least_recovery_rate = 1;
// It heeds a wall as far off as it sees, or as it goes in this time.
static const double foresight_seconds = 0.25;
// It can turn away from one in a share of that way.
static const double turns_in_foresight = 6;

double swarm_grain(const scene *description) {
    const double *size = description->size;
    double longest = fmax(size[0], fmax(size[1], size[2]));
    return ldexp(1, ilogb(longest / (description->dimensions == 3 ? SPATIAL_GRAINS : FLAT_GRAINS)));
}

int swarm_most_cells(const scene *description) {
    int count = description->settings.swarm.count;
    int spare = SPARE_CELLS_PER_BOID * min(count, MOST_SPARE_CELLS / SPARE_CELLS_PER_BOID);
    return clamp(max(CELLS_PER_BOID * count, spare), LEAST_CELLS, MOST_CELLS);
}

static int choose_most_in_run(const scene *description, cell_grid grid) {
    int seen = max(MOST_SEEN, MOST_SEEN * SMALL_FLOCK / description->settings.swarm.count);
    return seen / runs_near(grid);
}

// Cells are as wide as the radius, or as much wider as keeps them few enough.
static void choose_cells(const scene *description, flock_step *rules) {
    double width = description->params.swarm.radius;
    while (true) {
        double size[3];
        for (int axis = 0; axis < 3; axis++)
            size[axis] = description->size[axis] * REACH / width * (1 + 1e-5);
        if (cell_count_for(size, description->dimensions) <= swarm_most_cells(description)) {
            rules->grid = cell_grid_for(size, description->dimensions);
            rules->cell_scale = swarm_grain(description) * REACH / width;
            return;
        }
        width *= 1.05;
    }
}

static double choose_foresight(const scene *description) {
    const swarm_params *params = &description->params.swarm;
    double foresight = fmax(params->radius, params->speed * foresight_seconds);
    for (int axis = 0; axis < description->dimensions; axis++)
        foresight = fmin(foresight, description->size[axis] / 4);
    return foresight;
}

// What a rate does in a step. It never reaches 1, however long that is.
static double share_in(double seconds, double rate) {
    return -expm1(-rate * seconds);
}

flock_step swarm_tune(const scene *description) {
    const swarm_params *params = &description->params.swarm;
    double grain = swarm_grain(description);
    double seconds = 1 / (description->tick_rate * description->substeps);
    double speed = params->speed / grain;
    double pace = params->speed / params->radius;
    double foresight = choose_foresight(description);
    double separation_rate =
        description->dimensions == 3 ? spatial_separation_rate : flat_separation_rate;
    uint64_t seed = (uint64_t)description->seed;

    flock_step rules = {
        .now =
            {
                .size = vec4_of(vector_times(vector_of(description->size), 1 / grain), 0),
                .count = description->settings.swarm.count,
                .nature = scrambled((uint)seed + scrambled((uint)(seed >> 32) + 1)),
                .is_flock = description->settings.swarm.is_flock,
                .seconds = seconds,
                .speed = speed,
                .variation = params->variation,
                .life = params->life,
                .keep = exp(-params->velocity_decay * seconds),
                .beat = params->speed > LIMIT_SHORTEST ? params->beat / speed : 0,
            },
        .radius = params->radius / grain,
        .separation = speed * share_in(seconds, separation_rate * params->separation * pace),
        .alignment = share_in(seconds, alignment_rate * params->alignment * pace),
        .cohesion = speed * share_in(seconds, cohesion_rate * params->cohesion * pace),
        .recovery = share_in(seconds, fmax(recovery_rate * pace, least_recovery_rate)),
        .foresight = foresight / grain,
        .shyness = speed * share_in(seconds, turns_in_foresight * params->speed / foresight),
    };
    choose_cells(description, &rules);
    rules.now.most_in_run = choose_most_in_run(description, rules.grid);
    return rules;
}
