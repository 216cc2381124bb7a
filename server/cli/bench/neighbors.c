// A light world's tick rate beside a flooding player, and beside a heavy world.

#include <math.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#include "protocol/wire.h"
#include "server/cli/bench/client.h"
#include "server/cli/bench/trial.h"
#include "server/cli/bench/venue.h"
#include "server/net/system_time.h"

enum {
    LIGHT_CELLS = 256,
    BASELINE_TICKS = 5,
};

static const double settling_seconds = 2;

typedef struct flood {
    const char *name;
    const char *command;
    int copies; // In each message.
} flood;

static const flood floods[] = {
    {"dabs", "{\"op\": \"dye\", \"at\": [0.5, 0.5], \"radius\": 0.5, \"dye\": [1, 0, 0]}", 1},
    {"pulls", "{\"op\": \"force\", \"at\": [0.5, 0.5], \"radius\": 0.5, \"pull\": 1}", 1},
    {"long pulls",
     "{\"op\": \"force\", \"at\": [0.5, 0.5], \"radius\": 0.5, \"pull\": 1, \"seconds\": 2}", 1},
    {"edits",
     "{\"op\": \"put\", \"name\": \"rock\", \"object\": {\"type\": \"obstacle\", \"circle\": "
     "{\"center\": [0.5, 0.5], \"radius\": 0.1}}}",
     16},
    {"reads", "{\"op\": \"sample\", \"at\": [[0.5, 0.5]]}", 64},
    {"nonsense", "{}", 60000},
};

typedef struct flooder {
    client client;
    byte_buffer message;
    pthread_t thread;
} flooder;

static void *send_without_rest(void *context) {
    flooder *self = context;
    while (client_receive(&self->client, SIZE_MAX, NULL, NULL))
        client_send(&self->client, OPCODE_BINARY, self->message.data, self->message.length);
    return NULL;
}

static void compose(const flood *kind, byte_buffer *message) {
    json_t *one = json_loads(kind->command, 0, NULL);
    json_t *all = json_array();
    for (int i = 0; i < kind->copies; i++)
        json_array_append(all, one);
    wire_write(WIRE_MSGPACK, all, message);
    json_decref(all);
    json_decref(one);
}

static scene *create_scene(json_int_t cells, fault *f) {
    json_t *document = json_pack(
        "{ss s[ii] s[II] s{sf} s{s{ss s{s[ff] sf} s[ii] s[iii]}}}", "kind", "grid", "size", 1, 1,
        "cells", cells, cells, "params", "velocity_decay", 0.3, "objects", "tap", "type", "emitter",
        "circle", "center", 0.2, 0.2, "radius", 0.05, "velocity", 1, 0, "dye", 1, 0, 0);
    scene *made = scene_create(document, &(scene_options){0}, f);
    json_decref(document);
    return made;
}

static bool add_world(server *s, const char *name, json_int_t cells, fault *f) {
    scene *made = create_scene(cells, f);
    return made && server_add_world(s, name, made, 0, ORIGIN_OPERATOR, f);
}

static bool serve(server *s, double seconds, fault *f) {
    return server_run_for(s, seconds) ||
           fail(f, STATUS_UNAVAILABLE, "the benchmark was interrupted");
}

static double tick_in(const json_t *listing, size_t index) {
    const json_t *world = json_array_get(json_object_get(listing, "worlds"), index);
    return world ? json_number_value(json_object_get(world, "tick")) : NAN;
}

// The light world's name comes first.
static bool measure_rates(server *s, const char *beside, double seconds, json_t *rows, fault *f) {
    if (!serve(s, settling_seconds, f))
        return false;
    json_t *before = hub_list_worlds(server_hub(s), NULL);
    double start = system_time_monotonic();
    bool is_done = serve(s, seconds, f);
    double elapsed = system_time_monotonic() - start;
    json_t *after = hub_list_worlds(server_hub(s), NULL);

    json_t *row = json_pack("{ss}", "beside", beside);
    set_figure(row, "light_rate", (tick_in(after, 0) - tick_in(before, 0)) / elapsed);
    set_figure(row, "heavy_rate", (tick_in(after, 1) - tick_in(before, 1)) / elapsed);
    json_array_append_new(rows, row);
    json_decref(before);
    json_decref(after);
    return is_done;
}

static bool measure_flood(server *s, const flood *kind, double seconds, json_t *rows, fault *f) {
    flooder one = {0};
    if (!client_connect(&one.client, server_policy(s)->listen.port, "/v1/worlds/a/ws", 0))
        return fail(f, STATUS_UNAVAILABLE, "cannot connect to the server");
    bool is_done = serve(s, 0.2, f); // For the handshake.
    compose(kind, &one.message);
    CHECK(pthread_create(&one.thread, NULL, send_without_rest, &one) == 0);
    is_done = is_done && measure_rates(s, kind->name, seconds, rows, f);

    shutdown(one.client.socket, SHUT_RDWR);
    pthread_join(one.thread, NULL);
    // A reset drops what the server has not read yet.
    setsockopt(one.client.socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
               sizeof(struct linger));
    close(one.client.socket);
    byte_buffer_clear(&one.message);
    return is_done;
}

static bool measure_served(device *d, json_int_t heavy_cells, double seconds, json_t *rows,
                           fault *f) {
    server *s = venue_create_server(d, f);
    bool is_done =
        s && add_world(s, "a", LIGHT_CELLS, f) && measure_rates(s, "nothing", seconds, rows, f);
    for (size_t i = 0; is_done && i < COUNT_OF(floods); i++)
        is_done = measure_flood(s, &floods[i], seconds, rows, f);
    is_done =
        is_done && add_world(s, "b", heavy_cells, f) && measure_rates(s, "heavy", seconds, rows, f);
    server_destroy(s);
    return is_done;
}

static sim *create_sim(device *d, json_int_t cells, fault *f) {
    scene *description = create_scene(cells, f);
    sim *made = description ? sim_create(d, description, f) : NULL;
    scene_destroy(description);
    return made;
}

// The baseline: both worlds in one batch, without a server.
static bool measure_together(device *d, json_int_t heavy_cells, json_t *rows, fault *f) {
    sim *sims[2] = {create_sim(d, LIGHT_CELLS, f)};
    sims[1] = sims[0] ? create_sim(d, heavy_cells, f) : NULL;
    bool is_done = sims[1] && sim_step(sims, 2, f) && sim_step(sims, 2, f);
    double start = system_time_monotonic();
    for (int tick = 0; is_done && tick < BASELINE_TICKS; tick++)
        is_done = sim_step(sims, 2, f);
    double rate = BASELINE_TICKS / (system_time_monotonic() - start);

    json_t *row = json_pack("{ss}", "beside", "one batch");
    set_figure(row, "light_rate", rate);
    set_figure(row, "heavy_rate", rate);
    json_array_append_new(rows, row);
    sim_destroy(sims[0]);
    sim_destroy(sims[1]);
    return is_done;
}

static bool run(device *d, const bench_options *options, json_t *rows, fault *f) {
    json_int_t heavy_cells = device_describe(d)->is_gpu ? 8192 : 2048;
    heavy_cells = options->cells ? options->cells : heavy_cells;
    return measure_served(d, heavy_cells, options->seconds, rows, f) &&
           measure_together(d, heavy_cells, rows, f);
}

static const bench_column columns[] = {
    {"beside", "beside", 0},
    {"light_rate", "light Hz", 1},
    {"heavy_rate", "heavy Hz", 1},
};

const bench_case neighbors_bench = {
    .name = "neighbors",
    .summary = "a 256² world's ticks, of 60 a second: beside a player who floods it, and beside a "
               "heavy world",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .run = run,
};
