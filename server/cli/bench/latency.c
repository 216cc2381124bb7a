// The time from a command to the first frame that shows it, and how a slow link fares.

#include <math.h>

#include "server/cli/bench/trial.h"
#include "server/cli/bench/venue.h"

enum {
    LAGGARDS = 50 // Of each kind.
};

static const double settling_seconds = 10;
static const double longest_climb_seconds = 30;
static const double glance_seconds = 0.1;

static json_t *measure_row(venue *v, const char *name, double seconds, json_t *rows, fault *f) {
    double resident_before = resident_bytes();
    venue_figures found;
    if (!venue_measure(v, seconds, &found, f))
        return NULL;
    json_t *row = json_pack("{ss}", "with", name);
    set_figure(row, "p50_ms", 1e3 * crowd_delay(&v->crowd, 0.5));
    set_figure(row, "p99_ms", 1e3 * crowd_delay(&v->crowd, 0.99));
    set_figure(row, "frame_rate", found.top_frames / VENUE_PLAYERS);
    set_figure(row, "resident_megabytes", resident_bytes() / 1e6);
    set_figure(row, "growth_kilobytes", (resident_bytes() - resident_before) / 1e3);
    json_array_append_new(rows, row);
    return row;
}

static bool measure_proxied(venue *v, double seconds, json_t *rows, fault *f) {
    crowd_board *board = v->crowd.board;
    json_t *row = venue_invite(v, GUEST_PROXIED, 1, f) && venue_serve(v, settling_seconds, f)
                      ? measure_row(v, "a proxy", seconds, rows, f)
                      : NULL;
    if (!row)
        return false;
    set_figure(row, "proxied_tier", board->proxied_tier);
    set_figure(row, "tier_changes", (double)board->counts.tier_changes);
    set_figure(row, "worst_lag_ms", (double)board->counts.worst_lag_us / 1e3);

    board->is_proxy_open = true;
    int glances = 0;
    for (; board->proxied_tier > 0 && glances * glance_seconds < longest_climb_seconds; glances++)
        if (!venue_serve(v, glance_seconds, f))
            return false;
    set_figure(row, "climb_seconds", board->proxied_tier == 0 ? glances * glance_seconds : NAN);
    return true;
}

static bool measure_laggards(venue *v, double seconds, json_t *rows, fault *f) {
    return venue_invite(v, GUEST_STALLED, LAGGARDS, f) &&
           venue_invite(v, GUEST_SLOW, LAGGARDS, f) && venue_serve(v, settling_seconds, f) &&
           measure_row(v, "laggards", seconds, rows, f);
}

static bool run(device *d, const bench_options *options, json_t *rows, fault *f) {
    venue v;
    bool is_done = venue_open(&v, d, options, 1, f) &&
                   measure_row(&v, "nobody", options->seconds, rows, f) &&
                   measure_proxied(&v, options->seconds, rows, f) &&
                   measure_laggards(&v, options->seconds, rows, f);
    venue_close(&v);
    return is_done;
}

static const bench_column columns[] = {
    {"with", "with", 0},
    {"p50_ms", "p50 ms", 1},
    {"p99_ms", "p99 ms", 1},
    {"frame_rate", "top Hz", 1},
    {"resident_megabytes", "server MB", 1},
    {"growth_kilobytes", "grew KB", 0},
    {"proxied_tier", "its tier", 0},
    {"tier_changes", "changes", 0},
    {"worst_lag_ms", "its lag ms", 0},
    {"climb_seconds", "climbs in s", 1},
};

const bench_case latency_bench = {
    .name = "latency",
    .summary = "from a player's command to its frame: alone, beside a viewer behind a slow proxy, "
               "and beside 50 stalled and 50 slow ones",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run,
};
