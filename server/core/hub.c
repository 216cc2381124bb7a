#include "server/core/hub_private.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "server/core/audience.h"
#include "server/core/memo.h"
#include "server/core/reads.h"
#include "server/core/report.h"
#include "server/core/tick.h"

enum {
    KEPT_DEPARTURES = 16384
};

static size_t or_default(size_t given, size_t preset) {
    return given ? given : preset;
}

static double bytes_or_any(double bits) {
    return bits > 0 ? bits / 8 : INFINITY;
}

hub *hub_create(const hub_options *options) {
    hub *h = allocate(1, sizeof *h);
    h->options = *options;
    h->options.limits = (hub_limits){
        .worlds = or_default(options->limits.worlds, 256),
        .events = or_default(options->limits.events, 4096),
        .journal_records = or_default(options->limits.journal_records, 16384),
        .queued_bytes = or_default(options->limits.queued_bytes, 4 << 20),
    };
    h->egress = (egress){
        .total_limit = bytes_or_any(options->limits.total_bits_per_second),
        .each_limit = bytes_or_any(options->limits.viewer_bits_per_second),
    };
    TAILQ_INIT(&h->worlds);
    h->departed = json_object();
    return h;
}

egress *hub_egress(hub *h) {
    return &h->egress;
}

encoding_totals hub_encoding_totals(const hub *h) {
    return h->encoded;
}

double hub_now(const hub *h) {
    return h->options.time.monotonic(h->options.time.context);
}

double hub_utc(const hub *h) {
    return h->options.time.utc(h->options.time.context);
}

void hub_submit(hub *h, lane where, task *t) {
    h->options.executor.submit(h->options.executor.context, where, t);
}

void hub_log(const hub *h, const char *format, ...) {
    if (!h->options.log)
        return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    h->options.log(h->options.log_context, line);
}

scene_options hub_scene_options(const hub *h) {
    return (scene_options){.has_gpu = device_describe(h->options.device)->is_gpu};
}

// The list of worlds

static world *find_world(const hub *h, const char *name) {
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        if (strcmp(w->name, name) == 0)
            return w;
    }
    return NULL;
}

static world *require_world(const hub *h, const char *name, fault *f) {
    world *w = find_world(h, name);
    if (!w)
        fail(f, STATUS_NOT_FOUND, "there is no world %s", text_quote(name).text);
    return w;
}

world *hub_reach(const hub *h, const caller *who, const char *name, fault *f) {
    return caller_check_role(who, name, ROLE_VIEW, f) ? require_world(h, name, f) : NULL;
}

static uint64_t number_at(const json_t *list, size_t index) {
    return (uint64_t)json_integer_value(json_array_get(list, index));
}

static world *add_world(hub *h, const char *name) {
    const json_t *last = json_object_get(h->departed, name);
    world *added = world_create(h, name, last ? number_at(last, 0) : h->forgotten_epoch,
                                last ? number_at(last, 1) : h->forgotten_seq);
    json_object_del(h->departed, name);

    world *later = TAILQ_FIRST(&h->worlds);
    while (later && strcmp(later->name, name) < 0)
        later = TAILQ_NEXT(later, link);
    if (later)
        TAILQ_INSERT_BEFORE(later, added, link);
    else
        TAILQ_INSERT_TAIL(&h->worlds, added, link);
    h->world_count++;
    return added;
}

static void remove_world(hub *h, world *w, status why, const char *words) {
    TAILQ_REMOVE(&h->worlds, w, link);
    h->world_count--;
    json_t *last = json_pack("[I, I]", (json_int_t)w->epoch, (json_int_t)w->events.last_seq);
    json_t *forgotten = memo_put(h->departed, KEPT_DEPARTURES, w->name, last);
    if (number_at(forgotten, 0) > h->forgotten_epoch)
        h->forgotten_epoch = number_at(forgotten, 0);
    if (number_at(forgotten, 1) > h->forgotten_seq)
        h->forgotten_seq = number_at(forgotten, 1);
    json_decref(forgotten);

    fault reason;
    fail(&reason, why, "%s", words);
    world_close(w, &reason);
}

bool hub_delete_world(hub *h, const caller *who, const char *name, fault *f) {
    world *w = caller_check_manager(who, f) ? require_world(h, name, f) : NULL;
    if (w)
        remove_world(h, w, STATUS_NOT_FOUND, "the world was deleted");
    return w != NULL;
}

// Creating. Nothing changes until the device holds the new world, so a failure costs nothing.

typedef struct create_task {
    task task;
    hub *hub;
    char name[SCENE_NAME_SIZE];
    checkpoint *start;
    world_options options;
    responder responder;
    sim *made;
    fault fault;
} create_task;

static bool check_vacancy(const hub *h, const char *name, bool may_replace, fault *f) {
    if (h->is_closing)
        return fail(f, STATUS_UNAVAILABLE, "the server is stopping");
    if (!text_is_name(name))
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "a world's name is 1 to 64 letters, digits, `_` and `-`, unlike %s",
                    text_quote(name).text);
    if (find_world(h, name))
        return may_replace || fail(f, STATUS_CONFLICT, "the world %s already exists", name);
    return h->world_count < h->options.limits.worlds ||
           fail(f, STATUS_RESOURCE_EXHAUSTED, "the server holds at most %zu worlds",
                h->options.limits.worlds);
}

static void run_create(task *t) {
    create_task *create = (create_task *)t;
    create->made =
        checkpoint_create_sim(create->start, create->hub->options.device, &create->fault);
}

static void run_discard(task *t) {
    sim_destroy(((create_task *)t)->made);
}

static void finish_refused(task *t) {
    create_task *create = (create_task *)t;
    create->hub->holds--;
    reply_refuse(create->responder, NULL, &create->fault);
    checkpoint_destroy(create->start);
    free(create);
}

static void finish_create(task *t) {
    create_task *create = (create_task *)t;
    hub *h = create->hub;
    // Another request may have taken the name, or the last place, in the meantime.
    if (!create->made || !check_vacancy(h, create->name, create->options.replace, &create->fault)) {
        *t = (task){.run = run_discard, .finish = finish_refused};
        hub_submit(h, LANE_DEVICE, t);
        return;
    }
    world *w = find_world(h, create->name);
    w = w ? w : add_world(h, create->name);
    world_start(w, create->start, create->made, &create->options);
    read_description(w, create->responder);
    h->holds--;
    free(create);
    pace_answer_steps(&w->pace);
}

void hub_restore_world(hub *h, const char *name, checkpoint *start, const world_options *options,
                       responder r) {
    fault f;
    if (!check_vacancy(h, name, options->replace, &f)) {
        checkpoint_destroy(start);
        reply_refuse(r, NULL, &f);
        return;
    }
    create_task *create = allocate(1, sizeof *create);
    *create = (create_task){
        .task = {.run = run_create, .finish = finish_create},
        .hub = h,
        .start = start,
        .options = *options,
        .responder = r,
    };
    snprintf(create->name, sizeof create->name, "%s", name);
    h->holds++;
    hub_submit(h, LANE_DEVICE, &create->task);
}

void hub_create_world(hub *h, const caller *who, const char *name, scene *description,
                      const world_options *options, responder r) {
    fault f;
    if (caller_check_manager(who, &f)) {
        hub_restore_world(h, name, checkpoint_create(edition_create(description, who)), options, r);
    } else {
        scene_destroy(description);
        reply_refuse(r, NULL, &f);
    }
}

// Time

static world *find_expired(const hub *h, double now) {
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        if (w->expiry <= now)
            return w;
    }
    return NULL;
}

static bool take_tick(world *w, double now, double *next) {
    double factor = w->pace.real_time_factor;
    bool is_idle = world_scene(w)->pauses_when_idle && LIST_EMPTY(&w->peers);
    bool is_due = false;
    if (w->stopped.status == STATUS_OK)
        is_due = pace_take_tick(&w->pace, is_idle, now, next);
    else
        pace_rest(&w->pace);
    if (w->pace.real_time_factor != factor && !is_due)
        audience_note_summary(w);
    return is_due;
}

static void dispatch_due_ticks(hub *h, double now, double *next) {
    world **due = NULL;
    size_t count = 0;
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        if (!take_tick(w, now, next))
            continue;
        due = due ? due : allocate(h->world_count, sizeof(world *));
        due[count++] = w;
    }
    if (count > 0)
        tick_dispatch(h, due, count);
    free(due);
}

double hub_advance(hub *h) {
    double now = hub_now(h);
    double next = INFINITY;
    world *w;
    while ((w = find_expired(h, now)))
        remove_world(h, w, STATUS_NOT_FOUND, "the world was deleted at the end of its ttl");

    // Ticks go first, so that a frame that is due as well is queued right behind its tick.
    if (!h->is_stepping)
        dispatch_due_ticks(h, now, &next);
    TAILQ_FOREACH(w, &h->worlds, link) {
        next = fmin(next, fmin(w->expiry, audience_advance(w, now)));
    }
    return next;
}

void hub_close(hub *h) {
    h->is_closing = true;
    while (!TAILQ_EMPTY(&h->worlds))
        remove_world(h, TAILQ_FIRST(&h->worlds), STATUS_UNAVAILABLE, "the server is stopping");
}

bool hub_is_closed(const hub *h) {
    return h->is_closing && h->holds == 0;
}

void hub_destroy(hub *h) {
    if (!h)
        return;
    CHECK(h->holds == 0);
    json_decref(h->departed);
    free(h);
}
