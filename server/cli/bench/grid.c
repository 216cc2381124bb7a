// The whole grid step beside the textbook one, under the same stirrers.

#include <math.h>
#include <stdlib.h>

#include "server/cli/bench/bench.h"
#include "server/cli/bench/stopwatch.h"
#include "server/cli/bench/trial.h"

typedef json_t *object_maker(void);

static bool step_baseline(void *context, fault *f) {
    trial *t = context;
    textbook_input input = trial_stir(t->across, t->tick++);
    return textbook_step(t->baseline, &input, f);
}

static json_t *three_discs(void) {
    json_t *objects = json_object();
    for (int i = 0; i < 3; i++) {
        char name[] = {(char)('a' + i), '\0'};
        json_object_set_new(objects, name,
                            json_pack("{ss s{s[ff] sf}}", "type", "obstacle", "circle", "center",
                                      0.25 + 0.25 * i, 0.3 + 0.4 * (i % 2), "radius", 0.06));
    }
    return objects;
}

static json_t *no_objects(void) {
    return json_object();
}

static json_t *moving_discs(void) {
    json_t *objects = three_discs();
    const char *name;
    json_t *disc;
    json_object_foreach(objects, name, disc) {
        json_object_set_new(
            disc, "motion",
            json_pack("{s{s[ff] sf}}", "orbit", "center", 0.5, 0.5, "period", 10.0));
    }
    return objects;
}

static bool measure_motion(trial *t, const scene *description, double *cells_per_tick, fault *f) {
    field_shape layout;
    const field *which = scene_find_field(description, "velocity", f);
    float *velocity = sim_read_field(t->sim, which, &layout, f);
    if (!velocity)
        return false;
    double sum = 0;
    for (size_t i = 0; i < layout.count; i += 2)
        sum += hypotf(velocity[i], velocity[i + 1]);
    free(velocity);
    double mean_speed = sum / t->across / t->across;
    *cells_per_tick = mean_speed * t->across / TEXTBOOK_TICK_RATE;
    return true;
}

static bool measure_ours(device *d, trial *t, const scene *description,
                         const bench_options *options, json_t *row, fault *f) {
    lap_time time;
    double first_motion;
    double last_motion;
    if (!time_laps(d, WARM_UP_TICKS, trial_step, t, &time, f) ||
        !measure_motion(t, description, &first_motion, f))
        return false;
    t->iterations = 0;
    if (!time_laps(d, options->ticks, trial_step, t, &time, f) ||
        !measure_motion(t, description, &last_motion, f))
        return false;

    set_figure(row, "step_ms", time.device_ms);
    set_figure(row, "step_wall_ms", time.wall_ms);
    floor_set_figure(row, &options->floor, 2.0 * GRID_STATE_BYTES * t->across * t->across, &time);
    set_figure(row, "divergence_left_percent", 100 * t->worst_residual);
    set_figure(row, "bytes_per_cell", (double)device_used_bytes(d) / t->across / t->across);
    set_figure(row, "iterations", t->iterations / (double)options->ticks);
    set_figure(row, "cells_per_tick", fmin(first_motion, last_motion));
    return !options->passes ||
           json_object_set_new(row, "passes", profile_laps(d, options->ticks, trial_step, t, f)) ==
               0;
}

static bool measure_baseline(device *d, trial *t, const bench_options *options, json_t *row,
                             fault *f) {
    lap_time time;
    double residual;
    textbook_input first = trial_stir(t->across, t->tick++);
    if (!textbook_measure_step(t->baseline, &first, &residual, f) ||
        !time_laps(d, WARM_UP_TICKS - 1, step_baseline, t, &time, f) ||
        !time_laps(d, options->ticks, step_baseline, t, &time, f))
        return false;

    set_figure(row, "textbook_ms", time.device_ms);
    set_figure(row, "textbook_wall_ms", time.wall_ms);
    set_figure(row, "textbook_divergence_left_percent", 100 * residual);
    set_figure(row, "ratio", json_real_value(json_object_get(row, "step_ms")) / time.device_ms);
    return true;
}

static bool measure_size(device *d, int across, object_maker *objects, const bench_options *options,
                         json_t *rows, fault *f) {
    json_t *row = json_pack("{si}", "cells", across);
    json_array_append_new(rows, row);
    scene *description = trial_scene(across, objects(), f);
    trial ours = {.across = across, .sim = description ? sim_create(d, description, f) : NULL};
    bool is_done = ours.sim && measure_ours(d, &ours, description, options, row, f);
    sim_destroy(ours.sim);
    scene_destroy(description);
    if (!is_done)
        return false;

    trial baseline = {.across = across, .baseline = textbook_create(d, across, f)};
    is_done = baseline.baseline && measure_baseline(d, &baseline, options, row, f);
    textbook_destroy(baseline.baseline);
    return is_done;
}

// For moving walls too, with a half to spare.
static bool has_room_for(const device_info *info, int across) {
    return 300.0 * across * across < (double)info->memory_bytes;
}

static bool measure_sizes(device *d, object_maker *objects, const bench_options *options,
                          json_t *rows, fault *f) {
    const device_info *info = device_describe(d);
    int smallest = info->is_gpu ? 512 : info->backend == BACKEND_CPU ? 256 : 64;
    int largest = info->is_gpu ? 8192 : info->backend == BACKEND_CPU ? 512 : 64;
    if (options->cells)
        smallest = largest = (int)options->cells;

    for (int across = smallest; across <= largest; across *= 2) {
        if (across > smallest && !has_room_for(info, across))
            break;
        if (!measure_size(d, across, objects, options, rows, f))
            return false;
    }
    return true;
}

static bool run_empty(device *d, const bench_options *options, json_t *rows, fault *f) {
    return measure_sizes(d, no_objects, options, rows, f);
}

static bool run_with_obstacles(device *d, const bench_options *options, json_t *rows, fault *f) {
    return measure_sizes(d, three_discs, options, rows, f);
}

static bool run_with_movers(device *d, const bench_options *options, json_t *rows, fault *f) {
    return measure_sizes(d, moving_discs, options, rows, f);
}

static const bench_column columns[] = {
    {"cells", "cells", 0},
    {"cells_per_tick", "cells/tick", 1},
    {"bytes_per_cell", "bytes/cell", 1},
    {"step_ms", "step ms", 3},
    {"step_wall_ms", "wall ms", 3},
    {"floor_ms", "floor ms", 3},
    {"divergence_left_percent", "div left %", 2},
    {"textbook_ms", "textbook ms", 3},
    {"textbook_wall_ms", "wall ms", 3},
    {"textbook_divergence_left_percent", "div left %", 1},
    {"ratio", "ratio", 2},
};

const bench_case grid_bench = {
    .name = "grid",
    .summary = "the whole step, with RGB dye and confinement, beside the textbook step",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run_empty,
};

const bench_case obstacles_bench = {
    .name = "obstacles",
    .summary = "the same among three discs, which the textbook step does not have",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run_with_obstacles,
};

const bench_case moving_bench = {
    .name = "moving",
    .summary = "the same while the discs go round, so that the walls are rebuilt in every tick",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run_with_movers,
};
