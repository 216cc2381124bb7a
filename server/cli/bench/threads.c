// The native grid step on several threads, beside the same on one.

#include <uv.h>

#include "server/cli/bench/bench.h"
#include "server/cli/bench/stopwatch.h"
#include "server/cli/bench/trial.h"

enum {
    USUAL_CELLS = 1024,
    // A tick of that size is long, so there are fewer than in the other cases.
    FIRST_TICKS = 10,
    MAX_TICKS = 40,
};

static bool time_team(int threads, const scene *description, int across, int64_t ticks,
                      lap_time *time, fault *f) {
    device *d = device_open(&(device_options){.backend = BACKEND_CPU, .threads = threads}, f);
    bool is_done = d && trial_time(d, description, across, FIRST_TICKS, ticks, time, f);
    device_close(d);
    return is_done;
}

static bool run(device *d, const bench_options *options, json_t *rows, fault *f) {
    (void)d;
    int across = options->cells ? (int)options->cells : USUAL_CELLS;
    int64_t ticks = options->ticks < MAX_TICKS ? options->ticks : MAX_TICKS;
    scene *description = trial_scene(across, json_object(), f);
    bool is_done = description != NULL;
    double alone_ms = 0;
    for (int threads = 1; is_done && threads <= (int)uv_available_parallelism(); threads *= 2) {
        lap_time time;
        is_done = time_team(threads, description, across, ticks, &time, f);
        if (!is_done)
            break;
        alone_ms = threads == 1 ? time.wall_ms : alone_ms;
        json_array_append_new(rows, json_pack("{si si sf sf}", "cells", across, "threads", threads,
                                              "step_wall_ms", time.wall_ms, "gain",
                                              alone_ms / time.wall_ms));
    }
    scene_destroy(description);
    return is_done;
}

static const bench_column columns[] = {
    {"cells", "cells", 0},
    {"threads", "threads", 0},
    {"step_wall_ms", "wall ms", 3},
    {"gain", "gain", 2},
};

const bench_case threads_bench = {
    .name = "threads",
    .summary = "the native grid step on 2, 4 or more threads, beside the same on one",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run,
};
