// Swarms, beside a kernel that only copies as many bytes as their individuals take.

#include <math.h>

#include "server/cli/bench/bench.h"
#include "server/cli/bench/stopwatch.h"
#include "server/cli/bench/trial.h"

enum {
    TICK_RATE = 60,
    INDIVIDUAL_BYTES = 32,
    PROFILED_TICKS = 20,
    COPY_LAPS = 50,
};

// Boids see a metre. At this density and with so little cohesion, each comes to have a little over
// 20 neighbours.
static const double boids_per_cubic_metre = 1.5;
static const double cohesion = 0.1;
static const double separation = 2;

// The worlds

static json_t *make_attractor(double x, double y, double z, double strength) {
    return json_pack("{ss s[fff] sf}", "type", "attractor", "point", x, y, z, "strength", strength);
}

static json_t *make_particles(double count) {
    return json_pack("{ss s[iii] sI s{sf} s{so so so}}", "kind", "swarm", "size", 10, 10, 10,
                     "count", (json_int_t)count, "params", "variation", 0.5, "objects", "a",
                     make_attractor(3, 4, 5, 2), "b", make_attractor(7, 4, 4, 2), "c",
                     make_attractor(5, 7, 6, 2));
}

// The attractor draws them all to the middle before the timing begins.
static json_t *make_boids(double count, bool is_crowd) {
    double width = cbrt(count / boids_per_cubic_metre);
    json_t *objects =
        is_crowd ? json_pack("{so}", "bait", make_attractor(width / 2, width / 2, width / 2, 1e5))
                 : json_object();
    return json_pack("{ss ss s[fff] sI s{sf sf sf sf sf} so}", "kind", "swarm", "behavior", "boids",
                     "size", width, width, width, "count", (json_int_t)count, "params", "radius",
                     1., "speed", is_crowd ? width / 4 : 3., "separation",
                     is_crowd ? 0. : separation, "cohesion", cohesion, "variation", 0.2, "objects",
                     objects);
}

// Laps

static bool step(void *context, fault *f) {
    return sim_step((sim *[]){context}, 1, f);
}

static bool copy(void *context, fault *f) {
    return copier_run(context, 1, f);
}

static bool time_copy(device *d, int count, lap_time *time, fault *f) {
    copier *c = copier_create(d, (size_t)count * INDIVIDUAL_BYTES, f);
    bool is_timed =
        c && time_laps(d, COPY_LAPS, copy, c, time, f) && time_laps(d, COPY_LAPS, copy, c, time, f);
    copier_destroy(c);
    return is_timed;
}

static bool measure_steps(device *d, sim *s, const bench_options *options, json_t *row,
                          lap_time *time, fault *f) {
    if (!time_laps(d, WARM_UP_TICKS, step, s, time, f))
        return false;
    const stat_list *stats = &sim_last_report(s)->stats;
    double first_neighbours = stats_find(stats, "neighbors_mean");
    if (!time_laps(d, options->ticks, step, s, time, f))
        return false;
    set_figure(row, "step_ms", time->device_ms);
    set_figure(row, "step_wall_ms", time->wall_ms);
    set_figure(row, "real_time_factor", 1e3 / TICK_RATE / time->wall_ms);
    set_figure(row, "bytes_each", (double)device_used_bytes(d) / stats_find(stats, "particles"));
    if (!isnan(first_neighbours))
        set_figure(row, "neighbors", (first_neighbours + stats_find(stats, "neighbors_mean")) / 2);
    if (options->passes)
        json_object_set_new(row, "passes", profile_laps(d, PROFILED_TICKS, step, s, f));
    return true;
}

// Takes the document.
static bool measure_world(device *d, const char *name, json_t *document,
                          const bench_options *options, json_t *rows, fault *f) {
    scene *description = scene_create(document, &(scene_options){0}, f);
    json_decref(document);
    if (!description)
        return false;
    int count = description->settings.swarm.count;
    json_t *row = json_pack("{ss si}", "world", name, "count", count);
    json_array_append_new(rows, row);

    lap_time stepping;
    sim *s = sim_create(d, description, f);
    bool is_done = s && measure_steps(d, s, options, row, &stepping, f);
    sim_destroy(s);
    scene_destroy(description);

    lap_time copying;
    if (!is_done || !time_copy(d, count, &copying, f))
        return false;
    floor_set_figure(row, &options->floor, 2.0 * INDIVIDUAL_BYTES * count, &stepping);
    set_figure(row, "copy_ms", copying.device_ms);
    set_figure(row, "copy_gigabytes_per_second",
               2e-6 * INDIVIDUAL_BYTES * count / copying.device_ms);
    set_figure(row, "bandwidth_percent", 100 * copying.device_ms / stepping.device_ms);
    return true;
}

static bool run(device *d, const bench_options *options, json_t *rows, fault *f) {
    bool is_gpu = device_describe(d)->is_gpu;
    double asked = (double)options->particles;
    double particles = asked > 0 ? asked : is_gpu ? 16e6 : 1e6;
    double boids = asked > 0 ? asked : is_gpu ? 16e6 : 2e4;
    return measure_world(d, "particles", make_particles(particles), options, rows, f) &&
           measure_world(d, "boids", make_boids(boids, false), options, rows, f) &&
           measure_world(d, "crowd", make_boids(fmin(boids, 1e6), true), options, rows, f);
}

static const bench_column columns[] = {
    {"world", "world", 0},
    {"count", "count", 0},
    {"neighbors", "neighbours", 1},
    {"step_ms", "step ms", 3},
    {"step_wall_ms", "wall ms", 3},
    {"floor_ms", "floor ms", 3},
    {"real_time_factor", "real time", 2},
    {"copy_ms", "copy ms", 3},
    {"copy_gigabytes_per_second", "copy GB/s", 0},
    {"bandwidth_percent", "% of copy", 1},
    {"bytes_each", "bytes each", 0},
};

const bench_case swarm_bench = {
    .name = "swarm",
    .summary = "particles, boids, and boids crowded to a point, all in 3D, beside a bare copy",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run,
};
