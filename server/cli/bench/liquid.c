// The whole liquid step in 3D, on sloshing water, beside its bare density and force kernels.

#include <math.h>
#include <stdlib.h>

#include "server/cli/bench/bench.h"
#include "server/cli/bench/stopwatch.h"
#include "server/cli/bench/trial.h"

enum {
    TICK_RATE = 60,
    SETTLING_TICKS = 30,
    PROFILED_TICKS = 10,
    BODY_COUNT = 8,
    STATE_BYTES = 24, // A particle's position and velocity.
};

static const double spacing = 0.04;
static const double compression = 0.03;

typedef struct tank {
    sim *sim;
    double densest_floor; // Its mean over the floor, in any tick.
    double rest_density;
} tank;

static json_t *describe_box(const char *type, vector low, vector high) {
    return json_pack("{ss s{s[fff] s[fff]}}", "type", type, "box", "min", low.x, low.y, low.z,
                     "max", high.x, high.y, high.z);
}

static void add_bodies(json_t *objects, double width, double height) {
    vector half = vector_times((vector){1.5, 1, 1.5}, width / 20);
    for (int i = 0; i < BODY_COUNT; i++) {
        char name[] = {(char)('a' + i), '\0'};
        vector at = {(i % 4 + 0.5) * width / 2, height, (i < 4 ? 0.25 : 0.75) * width};
        json_t *body = describe_box("body", vector_minus(at, half), vector_plus(at, half));
        json_object_set_new(body, "density", json_real(500));
        json_object_set_new(objects, name, body);
    }
}

// A million particles are 2 m deep, in a tank of 8 m by 4 m that is 3 m high. One half starts half
// as deep again as the other.
static scene *make_scene(double particles, bool has_bodies, fault *f) {
    double across = round(cbrt(particles));
    double width = across * spacing;
    double shallow = round(0.4 * across) * spacing;
    json_t *floor = describe_box("probe", (vector){0}, (vector){2 * width, spacing, width});
    json_object_set_new(floor, "measure", json_string("density"));
    json_t *objects = json_pack(
        "{so so so}", "floor", floor, "deep",
        describe_box("fill", (vector){0}, (vector){width, width - shallow, width}), "shallow",
        describe_box("fill", (vector){width, 0, 0}, (vector){2 * width, shallow, width}));
    if (has_bodies)
        add_bodies(objects, width, 0.67 * width);

    json_t *document =
        json_pack("{ss s[fff] sf sI si s{sf} so}", "kind", "liquid", "size", 2 * width,
                  0.75 * width, width, "spacing", spacing, "capacity", (json_int_t)pow(across, 3),
                  "tick_rate", TICK_RATE, "params", "compression", compression, "objects", objects);
    scene *made = scene_create(document, &(scene_options){0}, f);
    json_decref(document);
    return made;
}

static bool step(void *context, fault *f) {
    tank *t = context;
    if (!sim_step(&t->sim, 1, f))
        return false;
    t->densest_floor = fmax(t->densest_floor, sim_last_report(t->sim)->probes[0]);
    return true;
}

static bool measure_speed(tank *t, const scene *description, json_t *row, fault *f) {
    field_shape layout;
    const field *which = scene_find_field(description, "velocity", f);
    float *velocity = sim_read_field(t->sim, which, &layout, f);
    if (!velocity)
        return false;
    double sum = 0;
    for (size_t i = 0; i < layout.count; i++)
        sum += velocity[i] * velocity[i];
    free(velocity);
    set_figure(row, "rms_speed", sqrt(sum / (double)layout.lengths[0]));
    return true;
}

static bool measure_tank(device *d, tank *t, const bench_options *options, json_t *row, fault *f) {
    lap_time time;
    if (!time_laps(d, SETTLING_TICKS, step, t, &time, f) ||
        !time_laps(d, options->ticks, step, t, &time, f))
        return false;
    const stat_list *stats = &sim_last_report(t->sim)->stats;
    double count = stats_find(stats, "particles");
    double thousand_steps = count * stats_find(stats, "substeps") / 1e3;
    set_figure(row, "particles", count);
    set_figure(row, "substeps", stats_find(stats, "substeps"));
    set_figure(row, "neighbors", stats_find(stats, "neighbors_mean"));
    set_figure(row, "compression_percent", 100 * (t->densest_floor / t->rest_density - 1));
    set_figure(row, "million_steps_per_second", thousand_steps / time.wall_ms);
    set_figure(row, "step_wall_ms", time.wall_ms);
    floor_set_figure(row, &options->floor, 2e3 * STATE_BYTES * thousand_steps, &time);
    set_figure(row, "real_time_factor", 1e3 / TICK_RATE / time.wall_ms);
    set_figure(row, "bytes_per_particle", (double)device_used_bytes(d) / count);

    json_t *passes = profile_laps(d, PROFILED_TICKS, step, t, f);
    if (!passes)
        return false;
    double bare_ms = json_real_value(json_object_get(passes, "sph_density")) +
                     json_real_value(json_object_get(passes, "sph_force"));
    set_figure(row, "bare_million_steps_per_second", thousand_steps / bare_ms);
    if (options->passes)
        json_object_set(row, "passes", passes);
    json_decref(passes);
    return true;
}

static bool run(device *d, const bench_options *options, json_t *rows, fault *f) {
    double suitable = device_describe(d)->is_gpu ? 1e6 : 15625;
    double particles = options->particles ? (double)options->particles : suitable;
    bool is_done = true;
    for (int bodies = 0; is_done && bodies <= BODY_COUNT; bodies += BODY_COUNT) {
        json_t *row = json_pack("{si}", "bodies", bodies);
        json_array_append_new(rows, row);
        scene *description = make_scene(particles, bodies > 0, f);
        if (!description)
            return false;
        tank t = {sim_create(d, description, f),
                  .rest_density = description->params.liquid.density};
        is_done =
            t.sim && measure_tank(d, &t, options, row, f) && measure_speed(&t, description, row, f);
        sim_destroy(t.sim);
        scene_destroy(description);
    }
    return is_done;
}

static const bench_column columns[] = {
    {"particles", "particles", 0},
    {"bodies", "bodies", 0},
    {"million_steps_per_second", "M steps/s", 1},
    {"bare_million_steps_per_second", "bare M/s", 1},
    {"step_wall_ms", "wall ms", 3},
    {"floor_ms", "floor ms", 3},
    {"real_time_factor", "real time", 2},
    {"compression_percent", "compress %", 2},
    {"neighbors", "neighbours", 1},
    {"substeps", "substeps", 0},
    {"rms_speed", "RMS m/s", 2},
    {"bytes_per_particle", "bytes each", 0},
};

const bench_case liquid_bench = {
    .name = "liquid",
    .summary = "particle-steps by the wall's clock, beside the density and force kernels alone",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run,
};
