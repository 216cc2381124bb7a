// A hub on a fake clock, with fake sockets, small real CPU worlds, and tasks that run only when a
// test says so. Documents are written in YAML. What these functions return lives as long as the
// rig.
#pragma once

#include "server/core/hub_private.h"
#include "server/core/peer.h"
#include "tests/test.h"

// A metre square at 60 ticks a second. Add keys of your own, and the closing brace.
#define SMALL_SCENE "{kind: grid, size: [1, 1], cells: [16, 16], tick_rate: 60"
#define TAP                                                                                        \
    "tap: {type: emitter, circle: {center: [0.5, 0.5], radius: 0.3}, dye: [1, 0, 0], opening: 0}"
#define INK "ink: {type: probe, circle: {center: [0.5, 0.5], radius: 0.1}, measure: ink}"
#define TAP_SCENE SMALL_SCENE ", objects: {" TAP ", " INK "}}"
#define DAB "op: dye, at: [0.5, 0.5], radius: 0.2, dye: [1, 0, 0]"

typedef struct client {
    struct rig *rig;
    peer *peer;
    int wake_count;
    const message *last_frame; // To compare, not to read.
    const uint8_t *last_data;  // Its `data`, which lasts as long as it does.
    size_t last_data_size;
} client;

typedef struct rig {
    device *device;
    task_queue tasks;
    hub *hub;
    hub_options more; // The next hub's store, build, webhooks, `reopen_device` and any executor.
    double (*advance_others)(void *others); // In place of `hub_advance`, if it is set.
    void *others;
    bool is_disk_stalled;
    task_queue stalled;
    double now;
    int pool_task_count; // Since `rig_create`.
    json_t *log;
    json_t *kept;
    client clients[64];
    size_t client_count;
} rig;

// The body of an answer, once it has come.
typedef struct ticket {
    json_t *body;
} ticket;

extern const caller admin;
extern const caller ann; // Two players and a viewer.
extern const caller bob;
extern const caller viewer;

int rig_set_up(void **fixture);
int rig_tear_down(void **fixture);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_set_up, rig_tear_down)

// Starts the hub anew.
void rig_limit(rig *r, hub_limits limits);
void rig_stall_disk(rig *r, bool is_stalled);
time_source rig_time(rig *r);
json_t *rig_keep(rig *r, json_t *tree);
json_t *rig_parse(rig *r, const char *format, ...) __attribute__((format(printf, 2, 3)));
scene *rig_scene(rig *r, const char *text);
responder rig_responder(ticket *t);

// Runs all that is due without moving the clock, and returns when more will be.
double rig_settle(rig *r);
// Moves the clock on, waking whenever the hub asks to be woken.
void rig_wait(rig *r, double seconds);
// Runs and finishes the oldest task, if there is one.
bool rig_run_task(rig *r);

// These settle, and return the body of the answer. Those without a name are for the world "w".
json_t *rig_create_as(rig *r, const caller *who, const char *name, const char *text,
                      world_options options);
void rig_create(rig *r, const char *text); // Paused.
json_t *rig_send(rig *r, const caller *who, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void rig_step(rig *r, int ticks);
json_t *rig_describe(rig *r, const char *name);
const char *rig_hash(rig *r);
json_t *rig_events(rig *r, uint64_t after);
double rig_ink(rig *r); // At the centre.
world *rig_world(rig *r);
// Sends without settling.
void rig_post(rig *r, const caller *who, const json_t *request, ticket *t);

client *rig_attach(rig *r, peer_options options, const char *subscription);
// Reads the greeting away.
client *rig_join(rig *r, const caller *who, const char *subscription);
void client_send(client *c, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Takes all that waits, answers pings, and returns the messages of one `type`: "reply" for those
// without, and NULL for all. A frame gains its `size`, a plain one's `data` becomes `values`, and a
// record of an event stream is a string.
json_t *client_read(client *c, const char *type);
// One message, as above, for the caller to free.
json_t *client_parse(client *c, const message *m);
void client_leave(client *c);

// Finds a value by a path such as "events.0.seq", or returns NULL.
json_t *at(const json_t *tree, const char *path);
double number_at(const json_t *tree, const char *path);

// Maps may hold more keys than are expected. Lists may not hold more items.
#define assert_holds(r, tree, ...) check_holds(tree, rig_parse(r, __VA_ARGS__), __FILE__, __LINE__)
#define assert_ok(r, body) assert_holds(r, body, "{ok: true}")
#define assert_refused(r, body, code, words) check_refused(r, body, code, words, __FILE__, __LINE__)
void check_holds(const json_t *tree, const json_t *expected, const char *file, int line);
void check_refused(rig *r, const json_t *body, const char *code, const char *words,
                   const char *file, int line);
