// Many small worlds on one server, each with its probes and a player, beside one stepped alone.

#include <math.h>

#include "server/cli/bench/stopwatch.h"
#include "server/cli/bench/trial.h"
#include "server/cli/bench/venue.h"

enum {
    USUAL_SIDE = 256,
    USUAL_ROOMS = 256,
    NATIVE_ROOMS = 2,
    BASELINE_TICKS = 100,
};

static const double most_late_share = 0.001;
// Ticks go before commands, so an overloaded server may be on time and leave its players waiting.
static const double least_taken_share = 0.98;
// Frames grow dearer until dye has spread.
static const double filling_seconds = 1.5;
// A search ends when a count that holds and one that does not are this near.
static const double search_ratio = 1.12;

typedef struct setting {
    device *device;
    const bench_options *options;
    int across;
    bool is_watched;
    double alone_ms;
} setting;

static json_t *make_goal(double x) {
    return json_pack("{ss ss s{s[ff] s[ff]}}", "type", "probe", "measure", "ink", "box", "min", x,
                     0.3, "max", x + 0.2, 0.7);
}

// As a game might have: two goals, a gauge of the whole flow, and a trigger.
static json_t *make_objects(void) {
    json_t *gale = json_pack("{ss ss ss s{s[ii] s[ii]}}", "type", "probe", "measure", "speed",
                             "reduce", "max", "box", "min", 0, 0, "max", 1, 1);
    json_t *scored = json_pack("{ss ss sf}", "type", "trigger", "probe", "left", "above", 0.1);
    return json_pack("{so so so so}", "left", make_goal(0), "right", make_goal(0.8), "gale", gale,
                     "scored", scored);
}

static scene *create_room(const setting *s, fault *f) {
    return venue_scene(s->across, s->across, 1, make_objects(), f);
}

static bool time_alone(setting *s, fault *f) {
    scene *room = create_room(s, f);
    lap_time time = {0};
    bool is_done =
        room && trial_time(s->device, room, s->across, WARM_UP_TICKS, BASELINE_TICKS, &time, f);
    s->alone_ms = time.wall_ms;
    scene_destroy(room);
    return is_done;
}

static json_t *describe(const setting *s, int count, const venue_figures *found, bool *is_held) {
    double late_share = found->late_ticks / (found->ticks + found->late_ticks);
    *is_held = late_share < most_late_share &&
               found->moves >= least_taken_share * found->made_moves &&
               (!s->is_watched || venue_is_seen(found, count));
    json_t *row = json_pack("{si ss ss}", "worlds", count, "watched", s->is_watched ? "yes" : "no",
                            "held", *is_held ? "yes" : "no");
    set_figure(row, "move_rate", found->moves / count);
    set_figure(row, "tick_rate", found->ticks / count);
    set_figure(row, "late_percent", 100 * late_share);
    set_figure(row, "tick_ms", found->tick_ms);
    set_figure(row, "one_by_one_ms", s->alone_ms * count);
    if (s->is_watched) {
        set_figure(row, "frame_rate", found->top_frames / count);
        set_figure(row, "megabits", 8e-6 * found->bytes / count);
        set_figure(row, "encode_ms", 1e3 * found->encoding_cores / found->encodes);
    }
    set_figure(row, "loop_cores", found->loop_cores);
    set_figure(row, "cores", found->all_cores);
    return row;
}

// Each count has a server of its own.
static bool measure_rooms(const setting *s, int count, json_t *rows, bool *is_held, fault *f) {
    venue_plan plan = {
        .players = count,
        .crowd.seed = (uint64_t)s->options->seed,
        .crowd.process_count = crowd_most_processes(),
        .crowd.has_rooms = true,
        .crowd.is_blind = !s->is_watched,
        .lead_seconds = s->is_watched ? filling_seconds : 0,
    };
    venue v;
    venue_figures found;
    bool is_done = venue_open_with(&v, s->device, create_room(s, f), plan, f) &&
                   venue_measure(&v, s->options->seconds, &found, f);
    venue_close(&v);
    if (is_done)
        json_array_append_new(rows, describe(s, count, &found, is_held));
    return is_done;
}

// Doubles or halves the count until the answer lies between two, and then bisects.
static bool search(const setting *s, int count, json_t *rows, fault *f) {
    int held = 0;
    int failed = VENUE_MAX_WORLDS + 1;
    do {
        bool is_held;
        if (!measure_rooms(s, count, rows, &is_held, f))
            return false;
        *(is_held ? &held : &failed) = count;
        count = (int)fmin(2 * count, (held + failed) / 2.0);
    } while (s->options->finds_most && count > held && failed > search_ratio * held);
    return true;
}

static bool run(device *d, const bench_options *options, json_t *rows, fault *f) {
    int usual = device_describe(d)->is_gpu ? USUAL_ROOMS : NATIVE_ROOMS;
    int count = options->worlds ? (int)options->worlds : usual;
    setting s = {d, options, .across = options->cells ? (int)options->cells : USUAL_SIDE};
    if (!time_alone(&s, f) || !search(&s, count, rows, f))
        return false;
    s.is_watched = true;
    return search(&s, count, rows, f);
}

static const bench_column columns[] = {
    {"worlds", "worlds", 0},       {"watched", "watched", 0},
    {"held", "held", 0},           {"move_rate", "moves/s", 1},
    {"tick_rate", "ticks/s", 1},   {"late_percent", "late %", 2},
    {"tick_ms", "tick ms", 2},     {"one_by_one_ms", "one by one", 1},
    {"frame_rate", "top Hz", 1},   {"megabits", "Mbit/s", 2},
    {"encode_ms", "encode ms", 2}, {"loop_cores", "loop cores", 2},
    {"cores", "cores", 2},
};

const bench_case rooms_bench = {
    .name = "rooms",
    .summary = "many stirred and probed worlds at 60 Hz, beside stepping them one by one",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run,
};
