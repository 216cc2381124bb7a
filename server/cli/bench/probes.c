// A stirred world with a thousand probes, beside the same world without them.

#include <stdio.h>
#include <stdlib.h>

#include "server/cli/bench/bench.h"
#include "server/cli/bench/stopwatch.h"
#include "server/cli/bench/trial.h"

enum {
    COLUMNS = 40,
    ROWS = 25,
};

// Points, discs and boxes, of which the last two fill their places in a lattice over the world.
static json_t *shape_of(int index, double x, double y) {
    double half_width = 0.5 / COLUMNS;
    double half_height = 0.5 / ROWS;
    if (index % 3 == 0)
        return json_pack("{s[ff]}", "point", x, y);
    if (index % 3 == 1)
        return json_pack("{s{s[ff] sf}}", "circle", "center", x, y, "radius", half_width);
    return json_pack("{s{s[ff] s[ff]}}", "box", "min", x - half_width, y - half_height, "max",
                     x + half_width, y + half_height);
}

static json_t *make_probes(void) {
    static const char *const measures[] = {"ink", "speed", "dye.r", "velocity.x"};
    static const char *const reductions[] = {"mean", "max", "min", "fraction", "mean"};
    json_t *objects = json_object();
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        div_t place = div(i, COLUMNS);
        json_t *made = shape_of(i, (place.rem + 0.5) / COLUMNS, (place.quot + 0.5) / ROWS);
        json_object_update_new(made, json_pack("{ss ss ss}", "type", "probe", "measure",
                                               measures[i % 4], "reduce", reductions[i % 5]));
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        json_object_set_new(objects, name, made);
    }
    return objects;
}

static bool time_world(device *d, int across, json_t *objects, int64_t ticks, lap_time *time,
                       fault *f) {
    scene *description = trial_scene(across, objects, f);
    bool is_done = description && trial_time(d, description, across, WARM_UP_TICKS, ticks, time, f);
    scene_destroy(description);
    return is_done;
}

static bool run(device *d, const bench_options *options, json_t *rows, fault *f) {
    const device_info *info = device_describe(d);
    int suitable = info->is_gpu ? 1024 : info->backend == BACKEND_CPU ? 256 : 64;
    int across = options->cells ? (int)options->cells : suitable;
    lap_time bare;
    lap_time probed;
    if (!time_world(d, across, json_object(), options->ticks, &bare, f) ||
        !time_world(d, across, make_probes(), options->ticks, &probed, f))
        return false;

    json_t *row = json_pack("{si si}", "cells", across, "probes", COLUMNS * ROWS);
    set_figure(row, "bare_ms", bare.device_ms);
    set_figure(row, "bare_wall_ms", bare.wall_ms);
    set_figure(row, "step_ms", probed.device_ms);
    set_figure(row, "step_wall_ms", probed.wall_ms);
    floor_set_figure(row, &options->floor, 2.0 * GRID_STATE_BYTES * across * across, &probed);
    set_figure(row, "added_percent", 100 * (probed.device_ms / bare.device_ms - 1));
    json_array_append_new(rows, row);
    return true;
}

static const bench_column columns[] = {
    {"cells", "cells", 0},          {"probes", "probes", 0},         {"bare_ms", "bare ms", 3},
    {"bare_wall_ms", "wall ms", 3}, {"step_ms", "probed ms", 3},     {"step_wall_ms", "wall ms", 3},
    {"floor_ms", "floor ms", 3},    {"added_percent", "added %", 1},
};

const bench_case probes_bench = {
    .name = "probes",
    .summary = "the step with a thousand probes, beside the step without them",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run,
};
