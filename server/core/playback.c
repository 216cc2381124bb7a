#include "server/core/playback.h"

#include <stdlib.h>

#include "server/core/gate.h"
#include "server/core/hub_private.h"
#include "server/core/reads.h"
#include "server/core/report.h"
#include "server/core/tick.h"

struct playback {
    task_queue tasks;
    hub *hub;
    world *world;
};

typedef struct outcome {
    json_t *body;
    field_values field;
    fault *fault;
} outcome;

static void keep_body(void *context, const json_t *body, const fault *f) {
    outcome *kept = context;
    if (f)
        *kept->fault = *f;
    else
        kept->body = json_incref((json_t *)body);
}

static void keep_field(void *context, const field_values *read, const fault *f) {
    outcome *kept = context;
    if (f)
        *kept->fault = *f;
    else
        kept->field = *read;
}

static bool has_succeeded(playback *p, outcome *kept) {
    task_queue_drain(&p->tasks);
    bool has_body = kept->body != NULL;
    json_decref(kept->body);
    return has_body;
}

playback *playback_start(device *d, time_source time, const char *name, checkpoint *start,
                         fault *f) {
    const size_t unlimited = SIZE_MAX / 4;
    playback *p = allocate(1, sizeof *p);
    p->hub = hub_create(&(hub_options){
        .device = d,
        .executor = task_queue_executor(&p->tasks),
        .time = time,
        .limits = {.events = unlimited, .queued_bytes = unlimited},
    });
    outcome kept = {.fault = f};
    hub_restore_world(p->hub, name, start, &(world_options){.skips_description = true},
                      (responder){keep_body, &kept});
    if (!has_succeeded(p, &kept)) {
        playback_destroy(p);
        return NULL;
    }
    p->world = TAILQ_FIRST(&p->hub->worlds);
    return p;
}

void playback_destroy(playback *p) {
    if (!p)
        return;
    hub_close(p->hub);
    task_queue_drain(&p->tasks);
    hub_destroy(p->hub);
    free(p);
}

bool playback_check(const scene *s, const json_t *request, fault *f) {
    command c;
    if (!scene_read_command(s, request, NULL, &c, f))
        return false;
    return command_types[c.op].is_input || c.op == OP_RESET ||
           fail(f, STATUS_INVALID_ARGUMENT, "%s has no meaning without a server",
                command_names[c.op]);
}

bool playback_apply(playback *p, const caller *who, const json_t *request, fault *f) {
    if (!playback_check(world_scene(p->world), request, f))
        return false;
    // Whoever drives a playback has its commands already, so they need no journal.
    sender from = {.caller = who, .is_derived = true};
    outcome kept = {.fault = f};
    gate_apply(p->world, &from, request, (responder){keep_body, &kept});
    return has_succeeded(p, &kept);
}

static bool check_running(const world *w, fault *f) {
    return w->stopped.status == STATUS_OK ||
           fail(f, w->stopped.status, "the world stopped: %s", w->stopped.message);
}

bool playback_tick(playback *p, fault *f) {
    if (!check_running(p->world, f))
        return false;
    pace_force_tick(&p->world->pace, hub_now(p->hub));
    tick_dispatch(p->hub, &p->world, 1);
    task_queue_drain(&p->tasks);
    return check_running(p->world, f);
}

bool playback_apply_record(playback *p, const journal_record *record, fault *f) {
    caller storage;
    const caller *who;
    json_t *request = journal_read(record, &storage, &who, f);
    bool is_applied = request && playback_apply(p, who, request, f);
    json_decref(request);
    return is_applied;
}

world *playback_world(const playback *p) {
    return p->world;
}

sim *playback_sim(const playback *p) {
    return p->world->device.sim;
}

json_t *playback_summary(const playback *p) {
    return report_summary(p->world);
}

json_t *playback_result(playback *p, fault *f) {
    outcome kept = {.fault = f};
    description_request(p->world, (responder){keep_body, &kept});
    task_queue_drain(&p->tasks);
    if (!kept.body)
        return NULL;
    json_t *history = hub_events(p->hub, NULL, p->world->name, 0, f);
    json_t *result = report_summary(p->world);
    json_object_del(result, "paused");
    json_object_set(result, "backend", json_object_get(kept.body, "backend"));
    json_object_set(result, "events", json_object_get(history, "events"));
    json_object_set(result, "hash", json_object_get(kept.body, "hash"));
    json_decref(history);
    json_decref(kept.body);
    return result;
}

bool playback_read_field(playback *p, const field *which, field_values *read, fault *f) {
    outcome kept = {.fault = f};
    read_field(p->world, which, SIZE_MAX, (field_responder){keep_field, &kept});
    task_queue_drain(&p->tasks);
    *read = kept.field;
    return read->values != NULL;
}
