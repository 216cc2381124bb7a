#include "server/cli/bench/venue.h"

#include <math.h>
#include <string.h>
#include <time.h>
#include <uv.h>

#include "server/cli/bench/stopwatch.h"
#include "server/net/random_text.h"
#include "server/net/system_time.h"

static const double lead_seconds = 3;
static const double settling_seconds = 1.5;
static const double seen_share = 0.98;

scene *venue_scene(int width, int height, double flow_share, json_t *objects, fault *f) {
    json_t *document = json_pack(
        "{ss s[fi] s[ii] s[ii] s{sf sf sf} so*}", "kind", "grid", "size", (double)width / height, 1,
        "cells", (int)(flow_share * width), (int)(flow_share * height), "dye_cells", width, height,
        "params", "confinement", 0.3, "velocity_decay", 0.3, "dye_decay", 0.45, "objects", objects);
    scene *made = scene_create(document, &(scene_options){0}, f);
    json_decref(document);
    return made;
}

server *venue_create_server(device *d, fault *f) {
    server_options serving = {
        .policy = {.anonymous = ROLE_PLAY, .listen = {"127.0.0.1", 0}},
        .device = d,
        .limits.worlds = VENUE_MAX_WORLDS,
    };
    char secret[SECRET_MIN_BYTES + 1];
    random_text(secret, sizeof secret);
    CHECK(token_secret_set(&serving.policy.secret, secret, strlen(secret), "the secret", f));
    return server_create(&serving, f);
}

bool venue_open_with(venue *v, device *d, scene *description, venue_plan plan, fault *f) {
    *v = (venue){.scene = description, .server = description ? venue_create_server(d, f) : NULL};
    if (!v->server)
        return false;
    for (int i = 0; i < (plan.crowd.has_rooms ? plan.players : 1); i++)
        if (!server_add_world(v->server, crowd_world_name(i).text, scene_copy(description), 0,
                              ORIGIN_OPERATOR, f))
            return false;
    plan.crowd.port = server_policy(v->server)->listen.port;
    plan.crowd.scene = description;
    return crowd_start(&v->crowd, plan.crowd, f) &&
           venue_invite(v, GUEST_PLAYER, plan.players, f) && venue_serve(v, plan.lead_seconds, f);
}

bool venue_open(venue *v, device *d, const bench_options *options, int process_count, fault *f) {
    int across = options->cells ? (int)options->cells : 512;
    venue_plan plan = {
        .players = VENUE_PLAYERS,
        .crowd = {.seed = (uint64_t)options->seed, .process_count = process_count},
        .lead_seconds = lead_seconds,
    };
    return venue_open_with(v, d, venue_scene(across, across, 0.5, NULL, f), plan, f);
}

void venue_close(venue *v) {
    crowd_stop(&v->crowd);
    server_destroy(v->server);
    scene_destroy(v->scene);
}

bool venue_serve(venue *v, double seconds, fault *f) {
    if (!server_run_for(v->server, seconds))
        return fail(f, STATUS_UNAVAILABLE, "the benchmark was interrupted");
    int error = v->crowd.board->error;
    return error == 0 ||
           fail(f, STATUS_UNAVAILABLE, "a viewer lost its connection: %s", strerror(error));
}

bool venue_invite(venue *v, guest_kind kind, int count, fault *f) {
    crowd_board *board = v->crowd.board;
    int expected = board->present + count - board->wanted[kind];
    board->wanted[kind] = count;
    while (board->present < expected)
        if (!venue_serve(v, 0.05, f))
            return false;
    return venue_serve(v, settling_seconds, f);
}

static double process_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

bool venue_measure(venue *v, double seconds, venue_figures *found, fault *f) {
    crowd_zero_counts(&v->crowd);
    double start = system_time_monotonic();
    double loop_ms = thread_time_ms();
    double all_seconds = process_seconds();
    encoding_totals before = hub_encoding_totals(server_hub(v->server));
    tick_totals ticks_before = hub_tick_totals(server_hub(v->server));
    if (!venue_serve(v, seconds, f))
        return false;

    double elapsed = system_time_monotonic() - start;
    encoding_totals after = hub_encoding_totals(server_hub(v->server));
    tick_totals ticks_after = hub_tick_totals(server_hub(v->server));
    double ticks = (double)(ticks_after.count - ticks_before.count);
    const crowd_counts *counts = &v->crowd.board->counts;
    *found = (venue_figures){
        .frames = (double)counts->frames / elapsed,
        .top_frames = (double)counts->top_frames / elapsed,
        .bytes = (double)counts->bytes / elapsed,
        .psnr = -10 * log10(1e-9 * (double)counts->squared_error_ppb / (double)counts->frames),
        .made_moves = (double)counts->made_moves / elapsed,
        .moves = (double)counts->moves / elapsed,
        .ticks = ticks / elapsed,
        .late_ticks = (double)(ticks_after.late - ticks_before.late) / elapsed,
        .tick_ms = 1e3 * (ticks_after.seconds - ticks_before.seconds) / ticks,
        .loop_cores = (thread_time_ms() - loop_ms) / 1e3 / elapsed,
        .all_cores = (process_seconds() - all_seconds) / elapsed,
        .encodes = (double)(after.count - before.count) / elapsed,
        .encoding_cores = (after.seconds - before.seconds) / elapsed,
    };
    return true;
}

bool venue_is_seen(const venue_figures *found, int viewers) {
    return found->top_frames >= seen_share * VENUE_FRAME_RATE * viewers;
}

double resident_bytes(void) {
    size_t bytes = 0;
    CHECK(uv_resident_set_memory(&bytes) == 0);
    return (double)bytes;
}
