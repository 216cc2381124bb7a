// What storing costs a real server: how late its events come, and whether checkpoints cost ticks.

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/cli/bench/bench.h"
#include "server/cli/bench/scorer.h"
#include "server/cli/bench/trial.h"
#include "server/core/durable/files.h"
#include "server/net/random_text.h"
#include "server/net/server.h"
#include "server/net/system_time.h"
#include "server/store/folder_store.h"

static const double lead_seconds = 1;

typedef struct setting {
    const char *name;
    bool has_store;
    double checkpoint_seconds;
} setting;

static const setting settings[] = {
    {"memory", false, 1e6},
    {"a store", true, 1e6},
    {"checkpoints", true, 1},
};

static scene *create_scene(int across, fault *f) {
    json_t *objects = json_pack("{s{ss si} s{ss ss sf}}", "dial", "type", "probe", "input", 0,
                                "goal", "type", "trigger", "probe", "dial", "above", 0.5);
    scene *made = trial_scene(across, objects, f);
    json_t *rules = json_pack("{s[s]}", "writable", "dial");
    CHECK(!made || scene_set_section(made, "play", rules, f));
    json_decref(rules);
    return made;
}

static double count_late_ticks(const server *s) {
    json_t *summary = hub_summary(server_hub(s), NULL, "w", &(fault){0});
    uint64_t count = tree_get_count(json_object_get(summary, "stats"), "late_ticks");
    json_decref(summary);
    return (double)count;
}

static bool time_events(server *s, const scene *description, double seconds, json_t *row,
                        fault *f) {
    scorer timer;
    if (!scorer_start(&timer, server_policy(s)->listen.port, description, f))
        return false;
    bool has_run = server_run_for(s, lead_seconds);
    double late_before = count_late_ticks(s);
    timer.is_timing = true;
    has_run = has_run && server_run_for(s, seconds);
    scorer_stop(&timer);

    set_figure(row, "events", (double)timer.from_tick.count);
    set_figure(row, "p50_ms", delays_quantile_ms(&timer.from_tick, 0.5));
    set_figure(row, "p99_ms", delays_quantile_ms(&timer.from_tick, 0.99));
    set_figure(row, "command_p50_ms", delays_quantile_ms(&timer.from_command, 0.5));
    set_figure(row, "command_p99_ms", delays_quantile_ms(&timer.from_command, 0.99));
    set_figure(row, "late_ticks", count_late_ticks(s) - late_before);
    free(timer.from_tick.seconds);
    free(timer.from_command.seconds);
    return has_run || fail(f, STATUS_UNAVAILABLE, "the benchmark was interrupted");
}

static void note_newest(void *newest, const char *blob_name) {
    uint64_t *number = newest;
    *number = files_number(blob_name) > *number ? files_number(blob_name) : *number;
}

static bool serve(server_options *serving, const scene *description, double seconds, json_t *row,
                  fault *f) {
    char secret[SECRET_MIN_BYTES + 1];
    random_text(secret, sizeof secret);
    CHECK(token_secret_set(&serving->policy.secret, secret, strlen(secret), "the secret", f));
    server *s = server_create(serving, f);
    bool is_done = s && server_add_world(s, "w", scene_copy(description), 0, ORIGIN_OPERATOR, f) &&
                   time_events(s, description, seconds, row, f);
    server_destroy(s);

    // Files are numbered from 1, and the last is written as the server stops.
    uint64_t newest = 1;
    if (is_done && serving->store)
        is_done = serving->store->list_blobs(serving->store, note_newest, &newest, f);
    set_figure(row, "checkpoints", (double)newest - 1);
    return is_done;
}

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *place) {
    (void)about;
    (void)type;
    (void)place;
    return remove(path);
}

// /tmp is often in memory, where a commit would cost nothing.
static bool make_folder(char folder[PATH_MAX], fault *f) {
    const char *parent = getenv("TMPDIR") ? getenv("TMPDIR") : "/var/tmp";
    snprintf(folder, PATH_MAX, "%s/sluice-bench-XXXXXX", parent);
    return mkdtemp(folder) ||
           fail(f, STATUS_UNAVAILABLE, "cannot make a folder in %s: %s", parent, strerror(errno));
}

static bool measure_setting(device *d, const setting *with, const scene *description,
                            double seconds, json_t *row, fault *f) {
    server_options serving = {
        .policy = {.anonymous = ROLE_PLAY, .listen = {"127.0.0.1", 0}},
        .device = d,
        .limits.checkpoint_seconds = with->checkpoint_seconds,
    };
    if (!with->has_store)
        return serve(&serving, description, seconds, row, f);
    char folder[PATH_MAX];
    if (!make_folder(folder, f))
        return false;
    serving.store = folder_store_open(folder, f);
    bool is_done = serving.store && serve(&serving, description, seconds, row, f);
    folder_store_close(serving.store);
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    return is_done;
}

// The mean time that a checkpoint takes of the stepper.
static bool time_copies(device *d, const scene *description, json_t *row, fault *f) {
    const int count = 10;
    sim *s = sim_create(d, description, f);
    bool is_done = s != NULL;
    double seconds = 0;
    for (int i = 0; is_done && i < count; i++) {
        sim_copy *copy = sim_copy_create(sim_copy_bytes(s));
        double start = system_time_monotonic();
        is_done = sim_copy_out(s, copy, f);
        seconds += system_time_monotonic() - start;
        sim_copy_destroy(copy);
    }
    set_figure(row, "copy_ms", 1e3 * seconds / count);
    sim_destroy(s);
    return is_done;
}

static bool run(device *d, const bench_options *options, json_t *rows, fault *f) {
    const device_info *info = device_describe(d);
    int suitable = info->is_gpu ? 1024 : info->backend == BACKEND_CPU ? 128 : 16;
    int across = options->cells ? (int)options->cells : suitable;
    scene *description = create_scene(across, f);
    bool is_done = description != NULL;
    json_t *row = NULL;
    for (size_t i = 0; is_done && i < COUNT_OF(settings); i++) {
        row = json_pack("{ss si}", "with", settings[i].name, "cells", across);
        json_array_append_new(rows, row);
        is_done = measure_setting(d, &settings[i], description, options->seconds, row, f);
    }
    is_done = is_done && time_copies(d, description, row, f);
    scene_destroy(description);
    return is_done;
}

static const bench_column columns[] = {
    {"with", "with", 0},
    {"cells", "cells", 0},
    {"events", "events", 0},
    {"p50_ms", "tick p50", 1},
    {"p99_ms", "tick p99", 1},
    {"command_p50_ms", "command p50", 1},
    {"command_p99_ms", "command p99", 1},
    {"checkpoints", "checkpoints", 0},
    {"copy_ms", "copy ms", 2},
    {"late_ticks", "late ticks", 0},
};

const bench_case storage_bench = {
    .name = "storage",
    .summary = "milliseconds to an event on a socket, from the tick that crosses a threshold and "
               "from the command that causes it",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run,
};
