// What each further viewer of one world costs the server, beside a bare loop of write().

#include <malloc.h>

#include "server/cli/bench/bare_writes.h"
#include "server/cli/bench/trial.h"
#include "server/cli/bench/venue.h"

enum {
    USUAL_CROWD = 1000,
    FIRST_CROWD = 250,
    LARGEST_CROWD = 16000,
    TRIES = 2, // For each size of crowd, before it is called too large.
};

static const double crowd_growth = 1.2;

typedef struct audience_figures {
    int viewers;
    venue_figures served;
    double delay_seconds;
    double added_bytes; // Resident, since there were only the players.
} audience_figures;

static bool measure_audience(venue *v, double seconds, double resident_before,
                             audience_figures *found, fault *f) {
    if (!venue_invite(v, GUEST_STEADY, found->viewers - VENUE_PLAYERS, f) ||
        !venue_measure(v, seconds, &found->served, f))
        return false;
    found->delay_seconds = crowd_delay(&v->crowd, 0.99);
    found->added_bytes = resident_bytes() - resident_before;
    return true;
}

static bool is_held(const audience_figures *found) {
    return venue_is_seen(&found->served, found->viewers);
}

// Leaves the largest crowd that was held or, if none was, the first.
static bool find_most(venue *v, double seconds, double resident_before, audience_figures *most,
                      fault *f) {
    audience_figures tried = {.viewers = FIRST_CROWD};
    for (int failures = 0; failures < TRIES && tried.viewers <= LARGEST_CROWD;) {
        if (!measure_audience(v, seconds, resident_before, &tried, f))
            return false;
        failures = is_held(&tried) ? 0 : failures + 1;
        if (failures == 0 || tried.viewers == FIRST_CROWD)
            *most = tried;
        if (failures == 0)
            tried.viewers = (int)(tried.viewers * crowd_growth);
    }
    return true;
}

static json_t *describe(const audience_figures *found) {
    const venue_figures *served = &found->served;
    json_t *row =
        json_pack("{si ss}", "viewers", found->viewers, "held", is_held(found) ? "yes" : "no");
    set_figure(row, "frame_rate", served->top_frames / found->viewers);
    set_figure(row, "megabits", 8e-6 * served->bytes / found->viewers);
    set_figure(row, "p99_ms", 1e3 * found->delay_seconds);
    set_figure(row, "encodes_per_second", served->encodes);
    set_figure(row, "encode_ms", 1e3 * served->encoding_cores / served->encodes);
    set_figure(row, "cores", served->all_cores);
    return row;
}

static bool compare_with_bare(json_t *row, const audience_figures *found, bare_plan plan,
                              fault *f) {
    const venue_figures *served = &found->served;
    if (served->frames == 0)
        return fail(f, STATUS_UNAVAILABLE, "no frame reached a viewer");
    plan.sockets = found->viewers;
    plan.message_bytes = (size_t)(served->bytes / served->frames);
    double bare_seconds;
    if (!bare_writes_measure(plan, &bare_seconds, f))
        return false;
    double seconds = served->loop_cores / served->frames;
    set_figure(row, "frame_us", 1e6 * seconds);
    set_figure(row, "bare_us", 1e6 * bare_seconds);
    set_figure(row, "ratio", seconds / bare_seconds);
    set_figure(row, "ratio_with_encoding",
               (seconds + served->encoding_cores / served->frames) / bare_seconds);
    set_figure(row, "viewer_kilobytes",
               found->added_bytes / 1e3 / (found->viewers - VENUE_PLAYERS));
    return true;
}

static bool run(device *d, const bench_options *options, json_t *rows, fault *f) {
    int process_count = options->finds_most ? crowd_most_processes() : 1;
    audience_figures few = {.viewers = VENUE_PLAYERS};
    audience_figures many = {.viewers = options->viewers ? (int)options->viewers : USUAL_CROWD};
    venue v;
    bool is_done = venue_open(&v, d, options, process_count, f) &&
                   measure_audience(&v, options->seconds, 0, &few, f);
    malloc_trim(0);
    is_done = is_done && (options->finds_most ? find_most : measure_audience)(
                             &v, options->seconds, resident_bytes(), &many, f);
    venue_close(&v);
    if (!is_done)
        return false;

    json_array_append_new(rows, describe(&few));
    json_t *row = describe(&many);
    json_array_append_new(rows, row);
    return compare_with_bare(
        row, &many, (bare_plan){.process_count = process_count, .seconds = options->seconds}, f);
}

static const bench_column columns[] = {
    {"viewers", "viewers", 0},
    {"held", "held", 0},
    {"frame_rate", "top Hz", 1},
    {"megabits", "Mbit/s", 2},
    {"p99_ms", "p99 ms", 1},
    {"encodes_per_second", "encodes/s", 1},
    {"encode_ms", "encode ms", 2},
    {"cores", "cores", 2},
    {"frame_us", "us a frame", 2},
    {"bare_us", "bare us", 2},
    {"ratio", "ratio", 2},
    {"ratio_with_encoding", "+ encoding", 2},
    {"viewer_kilobytes", "KB each", 1},
};

const bench_case fanout_bench = {
    .name = "fanout",
    .summary = "viewers of one stirred world at 30 Hz on loopback, beside a bare write() loop",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run,
};
