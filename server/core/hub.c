#include "server/core/hub_private.h"

#include <math.h>
#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "server/core/audience.h"
#include "server/core/durable/dormant.h"
#include "server/core/durable/receipt.h"
#include "server/core/front/front_private.h"
#include "server/core/kicks.h"
#include "server/core/node/node_private.h"
#include "server/core/report.h"
#include "server/core/tick.h"

static size_t or_default(size_t given, size_t preset) {
    return given ? given : preset;
}

static double bytes_or_any(double bits) {
    return bits > 0 ? bits / 8 : INFINITY;
}

static double amount_or(double given, double preset) {
    return given > 0 ? given : preset;
}

void hub_set_hardware(hub *h, const device_info *hardware) {
    h->hardware = *hardware;
    json_decref(h->simulator);
    h->simulator = json_sprintf("%s, %s, %s", h->options.build ? h->options.build : SLUICE_VERSION,
                                backend_name(hardware->backend), hardware->name);
}

hub *hub_create(const hub_options *options) {
    hub *h = allocate(1, sizeof *h);
    h->options = *options;
    h->options.limits = (hub_limits){
        .worlds = or_default(options->limits.worlds, 256),
        .events = or_default(options->limits.events, 4096),
        .journal_records = or_default(options->limits.journal_records, 32768),
        .checkpoint_seconds = amount_or(options->limits.checkpoint_seconds, 300),
        .history_seconds = amount_or(options->limits.history_seconds, 600),
        .checkpoint_bits_per_second = amount_or(options->limits.checkpoint_bits_per_second, 200e6),
        .queued_bytes = or_default(options->limits.queued_bytes, 4 << 20),
    };
    h->egress = (egress){
        .total_limit = bytes_or_any(options->limits.total_bits_per_second),
        .each_limit = bytes_or_any(options->limits.viewer_bits_per_second),
    };
    TAILQ_INIT(&h->worlds);
    if (options->device)
        hub_set_hardware(h, device_describe(options->device));
    h->dormant = json_object();
    h->cursors = json_object();
    departures_init(&h->departures);
    quotas_init(&h->quotas, options->limits.commands_per_second);
    bulletins_init(h);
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

double hub_worked(const hub *h) {
    return h->options.time.worked ? h->options.time.worked() : 0;
}

void hub_submit(hub *h, lane where, task *t) {
    if (where == LANE_DEVICE)
        turn_submit(h, NULL, 0, t);
    else
        h->options.executor.submit(h->options.executor.context, where, t);
}

void hub_log(const hub *h, log_level level, const char *format, ...) {
    if (!h->options.log)
        return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    h->options.log(h->options.log_context, level, line);
}

scene_options hub_scene_options(const hub *h) {
    return (scene_options){.has_gpu = h->hardware.is_gpu};
}

// The list of worlds

static int compare_names(const void *a, const void *b) {
    return strcmp(a, b);
}

world *hub_find_world(const hub *h, const char *name) {
    char **found = tfind(name, &h->world_names, compare_names);
    return found ? (world *)(*found - offsetof(world, name)) : NULL;
}

bool hub_fail_for_world(const char *name, fault *f) {
    return fail(f, STATUS_NOT_FOUND, "there is no world %s", text_quote(name).text);
}

static world *require_world(const hub *h, const char *name, fault *f) {
    world *w = hub_find_world(h, name);
    if (!w && h->is_closing)
        hub_fail_for_stopping(f);
    else if (!w)
        hub_fail_for_world(name, f);
    return w;
}

world *hub_reach(const hub *h, const caller *who, const char *name, fault *f) {
    world *w = caller_check_role(who, name, ROLE_VIEW, f) ? require_world(h, name, f) : NULL;
    return w && world_check_visit(w, who, f) && kicks_check(w->kicks, who, hub_utc(h), f) ? w
                                                                                          : NULL;
}

world *hub_insert_world(hub *h, const char *name, last_numbers last) {
    world *added = world_create(h, name, last.epoch, last.seq);
    added->dossier.source = last.source;
    world *later = TAILQ_FIRST(&h->worlds);
    while (later && strcmp(later->name, name) < 0)
        later = TAILQ_NEXT(later, link);
    if (later)
        TAILQ_INSERT_BEFORE(later, added, link);
    else
        TAILQ_INSERT_TAIL(&h->worlds, added, link);
    CHECK(tsearch(added->name, &h->world_names, compare_names));
    h->world_count++;
    return added;
}

world *hub_add_world(hub *h, const char *name) {
    dormant_discard(h, name);
    return hub_insert_world(h, name, departures_take(h, name));
}

void hub_remove_world(hub *h, world *w, const fault *reason) {
    TAILQ_REMOVE(&h->worlds, w, link);
    tdelete(w->name, &h->world_names, compare_names);
    h->world_count--;
    world_close(w, reason);
}

static void delete_world(hub *h, world *w, const char *words) {
    while (!TAILQ_EMPTY(&w->saves))
        saves_remove(w, TAILQ_FIRST(&w->saves));
    timeline_discard_files(w);
    dossier_erase(h, w->name);
    departures_add(h, w->name, (last_numbers){w->epoch, w->last_seq, w->dossier.source});
    fault reason;
    fail(&reason, STATUS_NOT_FOUND, "%s", words);
    hub_remove_world(h, w, &reason);
}

bool hub_delete_world(hub *h, const caller *who, const char *name, fault *f) {
    if (!caller_check_manager(who, f) || !health_check_changes(h, f))
        return false;
    if (dormant_note(h, name)) {
        dormant_discard(h, name);
        return true;
    }
    world *w = require_world(h, name, f);
    if (w)
        delete_world(h, w, "the world was deleted");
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

bool hub_check_vacancy(const hub *h, const char *name, bool may_replace, fault *f) {
    if (!health_check_changes(h, f))
        return false;
    if (!text_is_name(name))
        return fail(f, STATUS_INVALID_ARGUMENT,
                    "a world's name is 1 to 64 letters, digits, `_` and `-`, unlike %s",
                    text_quote(name).text);
    if (hub_find_world(h, name))
        return may_replace || fail(f, STATUS_CONFLICT, "the world %s already exists", name);
    if (!may_replace && dormant_has_past(h, name))
        return fail(f, STATUS_CONFLICT,
                    "the world %s is stored, though it is not being served; replace or delete it",
                    name);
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
    create->hub->outage.loose_sims--;
    reply_refuse(create->responder, NULL, &create->fault);
    checkpoint_destroy(create->start);
    free(create);
}

static void finish_create(task *t) {
    create_task *create = (create_task *)t;
    hub *h = create->hub;
    if (!create->made)
        outage_note_fault(h, &create->fault);
    // Another request may have taken the name, or the last place, in the meantime.
    if (!create->made ||
        !hub_check_vacancy(h, create->name, create->options.replace, &create->fault)) {
        *t = (task){.run = run_discard, .finish = finish_refused};
        hub_submit(h, LANE_DEVICE, t);
        return;
    }
    world *w = hub_find_world(h, create->name);
    w = w ? w : hub_add_world(h, create->name);
    world_start(w, create->start, create->made, &create->options);
    if (create->options.skips_description)
        hub_acknowledge(h, create->responder);
    else
        description_request(w, receipt_hold(h, NULL, NULL, create->responder));
    h->holds--;
    h->outage.loose_sims--;
    free(create);
    pace_answer_steps(&w->pace);
}

void hub_restore_world(hub *h, const char *name, checkpoint *start, const world_options *options,
                       responder r) {
    fault f;
    if (!hub_check_vacancy(h, name, options->replace, &f)) {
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
    h->outage.loose_sims++;
    hub_submit(h, LANE_DEVICE, &create->task);
}

void hub_create_world(hub *h, const caller *who, const char *name, scene *description,
                      const world_options *options, responder r) {
    fault f;
    if (caller_check_manager(who, &f) && bulletins_check_webhooks(h, description->document, &f)) {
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

static bool take_tick(world *w, bool is_held, double now, double *next) {
    double factor = w->pace.real_time_factor;
    bool is_idle = world_scene(w)->pauses_when_idle && LIST_EMPTY(&w->peers);
    bool is_due = false;
    if (!is_held && !w->travel.holds_world && w->stopped.status == STATUS_OK)
        is_due = pace_take_tick(&w->pace, is_idle, now, next);
    else
        pace_rest(&w->pace);
    if (w->pace.real_time_factor != factor && !is_due)
        audience_note_summary(w);
    return is_due;
}

static void dispatch_due_ticks(hub *h, int urgency, double now, double *next) {
    bool is_held = h->is_opening || !health_allows_ticks(h);
    world **due = NULL;
    size_t count = 0;
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        if (w->turn.urgency != urgency || !turn_is_settled(w) || !take_tick(w, is_held, now, next))
            continue;
        due = due ? due : allocate(h->world_count, sizeof(world *));
        due[count++] = w;
    }
    if (count > 0)
        tick_dispatch(h, due, count);
    free(due);
}

bool hub_fail_for_stopping(fault *f) {
    return fail(f, STATUS_UNAVAILABLE, "the server is stopping");
}

static fault describe_stopping(void) {
    fault reason;
    hub_fail_for_stopping(&reason);
    return reason;
}

static void remove_all_worlds(hub *h) {
    fault reason = describe_stopping();
    while (!TAILQ_EMPTY(&h->worlds))
        hub_remove_world(h, TAILQ_FIRST(&h->worlds), &reason);
}

// Peers get their last replies and events, but do not wait for the last checkpoints.
static void wind_down(hub *h) {
    if (tick_is_running(h) || !clerk_is_idle(h))
        return;
    fault reason = describe_stopping();
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        audience_dismiss(w, &reason);
    }
    if (h->marking_count == 0)
        remove_all_worlds(h);
}

double hub_advance(hub *h) {
    if (h->front)
        return front_advance(h);
    double now = hub_now(h);
    double next = INFINITY;
    world *w;
    while ((w = find_expired(h, now)))
        delete_world(h, w, "the world was deleted at the end of its ttl");
    outage_advance(h, now, &next);
    if (h->node)
        node_advance(h, now, &next);

    // Ticks go first, so that a frame that is due as well is queued right behind its tick.
    for (int urgency = URGENCY_COUNT - 1; urgency >= 0; urgency--)
        if (!h->is_stepping[urgency])
            dispatch_due_ticks(h, urgency, now, &next);
    TAILQ_FOREACH(w, &h->worlds, link) {
        next = fmin(next, fmin(w->expiry, audience_advance(w, now)));
        timeline_advance(w, now, &next);
    }
    dossier_advance(h, now, &next);
    if (h->is_closing)
        wind_down(h);
    return next;
}

void hub_close(hub *h) {
    h->is_closing = true;
    if (h->front)
        return;
    if (!h->options.store)
        remove_all_worlds(h);
    fault reason = describe_stopping();
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        // The ticks still run after a restart, as they would after a crash, for a retry to find.
        uint64_t goal = w->pace.step_goal;
        pace_cancel_steps(&w->pace, &reason);
        w->pace.step_goal = goal;
        pace_answer_steps(&w->pace);
    }
}

bool hub_is_closed(const hub *h) {
    return h->is_closing && h->holds == 0;
}

void hub_destroy(hub *h) {
    if (!h)
        return;
    CHECK(h->holds == 0);
    front_destroy(h->front);
    if (h->node)
        node_destroy(h);
    json_decref(h->simulator);
    json_decref(h->dormant);
    json_decref(h->cursors);
    departures_clear(&h->departures);
    quotas_clear(&h->quotas);
    bulletins_clear(&h->bulletins);
    free(h);
}
