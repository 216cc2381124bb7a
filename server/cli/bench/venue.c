#include "server/cli/bench/venue.h"

#include <string.h>
#include <time.h>
#include <uv.h>

#include "server/cli/bench/stopwatch.h"
#include "server/net/random_text.h"
#include "server/net/system_time.h"

static const double lead_seconds = 3;
static const double settling_seconds = 1.5;

static scene *create_scene(const bench_options *options, fault *f) {
    json_int_t across = options->cells ? options->cells : 512;
    json_t *document =
        json_pack("{ss s[ii] s[II] s[II] s{sf sf sf}}", "kind", "grid", "size", 1, 1, "cells",
                  across / 2, across / 2, "dye_cells", across, across, "params", "confinement", 0.3,
                  "velocity_decay", 0.3, "dye_decay", 0.45);
    scene *made = scene_create(document, &(scene_options){0}, f);
    json_decref(document);
    return made;
}

server *venue_create_server(device *d, fault *f) {
    server_options serving = {
        .policy = {.anonymous = ROLE_PLAY, .listen = {"127.0.0.1", 0}},
        .device = d,
    };
    char secret[SECRET_MIN_BYTES + 1];
    random_text(secret, sizeof secret);
    CHECK(token_secret_set(&serving.policy.secret, secret, strlen(secret), "the secret", f));
    return server_create(&serving, f);
}

bool venue_open(venue *v, device *d, const bench_options *options, int process_count, fault *f) {
    *v = (venue){.scene = create_scene(options, f)};
    v->server = v->scene ? venue_create_server(d, f) : NULL;
    return v->server &&
           server_add_world(v->server, "w", scene_copy(v->scene), 0, ORIGIN_OPERATOR, f) &&
           crowd_start(&v->crowd, server_policy(v->server)->listen.port, v->scene,
                       (uint64_t)options->seed, process_count, f) &&
           venue_invite(v, GUEST_PLAYER, VENUE_PLAYERS, f) && venue_serve(v, lead_seconds, f);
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
    if (!venue_serve(v, seconds, f))
        return false;

    double elapsed = system_time_monotonic() - start;
    encoding_totals after = hub_encoding_totals(server_hub(v->server));
    const crowd_counts *counts = &v->crowd.board->counts;
    *found = (venue_figures){
        .frames = (double)counts->frames / elapsed,
        .top_frames = (double)counts->top_frames / elapsed,
        .bytes = (double)counts->bytes / elapsed,
        .loop_cores = (thread_time_ms() - loop_ms) / 1e3 / elapsed,
        .all_cores = (process_seconds() - all_seconds) / elapsed,
        .encodes = (double)(after.count - before.count) / elapsed,
        .encoding_cores = (after.seconds - before.seconds) / elapsed,
    };
    return true;
}

double resident_bytes(void) {
    size_t bytes = 0;
    CHECK(uv_resident_set_memory(&bytes) == 0);
    return (double)bytes;
}
