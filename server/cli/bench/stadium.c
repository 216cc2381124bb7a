#include "server/cli/bench/stadium.h"

#include <math.h>

#include "server/cli/bench/trial.h"
#include "server/cli/bench/venue.h"

enum {
    USUAL_AUDIENCE = 500,
    USUAL_ROWS = 1080,
    NATIVE_ROWS = 288,
};

scene *stadium_scene(const bench_options *options, fault *f) {
    int rows = options->cells ? (int)options->cells : USUAL_ROWS;
    return venue_scene(rows * 16 / 9, rows, 0.5, NULL, f);
}

// The audience is beside the players, who watch too.
static bool measure_audience(venue *v, int audience, double seconds, json_t *rows, fault *f) {
    venue_figures found;
    if (!venue_invite(v, GUEST_STEADY, audience, f) || !venue_measure(v, seconds, &found, f))
        return false;
    int viewers = audience + STADIUM_PLAYERS;
    json_t *row = json_pack("{si}", "viewers", viewers);
    set_figure(row, "move_rate", found.moves / STADIUM_PLAYERS);
    set_figure(row, "frame_rate", found.top_frames / viewers);
    set_figure(row, "megabits", 8e-6 * found.bytes / viewers);
    set_figure(row, "psnr", found.psnr);
    set_figure(row, "late_ticks", round(found.late_ticks * seconds));
    set_figure(row, "tick_ms", found.tick_ms);
    set_figure(row, "encode_ms", 1e3 * found.encoding_cores / found.encodes);
    set_figure(row, "p99_ms", 1e3 * crowd_delay(&v->crowd, 0.99));
    set_figure(row, "loop_cores", found.loop_cores);
    set_figure(row, "cores", found.all_cores);
    json_array_append_new(rows, row);
    return true;
}

static bool run(device *d, const bench_options *options, json_t *rows, fault *f) {
    const double baseline_seconds = 3;
    bench_options fitted = *options;
    if (!options->cells && !device_describe(d)->is_gpu)
        fitted.cells = NATIVE_ROWS;
    venue_plan plan = {
        .players = STADIUM_PLAYERS,
        .crowd = {.seed = (uint64_t)options->seed, .process_count = crowd_most_processes()},
        .lead_seconds = 3,
    };
    int audience = options->viewers ? (int)options->viewers : USUAL_AUDIENCE;
    venue v;
    bool is_done = venue_open_with(&v, d, stadium_scene(&fitted, f), plan, f) &&
                   measure_audience(&v, 0, fmin(options->seconds, baseline_seconds), rows, f) &&
                   measure_audience(&v, audience, options->seconds, rows, f);
    venue_close(&v);
    return is_done;
}

static const bench_column columns[] = {
    {"viewers", "viewers", 0},       {"move_rate", "moves/s", 1},   {"frame_rate", "top Hz", 1},
    {"megabits", "Mbit/s", 2},       {"psnr", "PSNR dB", 2},        {"late_ticks", "late ticks", 0},
    {"tick_ms", "tick ms", 2},       {"encode_ms", "encode ms", 2}, {"p99_ms", "p99 ms", 1},
    {"loop_cores", "loop cores", 2}, {"cores", "cores", 2},
};

const bench_case stadium_bench = {
    .name = "stadium",
    .summary = "one large world with eight players and an audience, beside the players alone",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run,
};
