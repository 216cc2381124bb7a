// A hub's life, and the passing of its time.

#include "server/core/hub_private.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/core/audience.h"
#include "server/core/front/front_private.h"
#include "server/core/node/node_private.h"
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

// Time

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

// The loop turns for every message, so this walks the worlds only for the urgencies in use.
static void dispatch_all_due_ticks(hub *h, double now, double *next) {
    bool is_in_use[URGENCY_COUNT] = {false};
    const world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        is_in_use[w->turn.urgency] = true;
    }
    for (int urgency = URGENCY_COUNT - 1; urgency >= 0; urgency--)
        if (is_in_use[urgency] && !h->is_stepping[urgency])
            dispatch_due_ticks(h, urgency, now, next);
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
    hub_delete_expired(h, now);
    outage_advance(h, now, &next);
    if (h->node)
        node_advance(h, now, &next);

    // Ticks go first, so that a frame that is due as well is queued right behind its tick.
    dispatch_all_due_ticks(h, now, &next);
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        next = fmin(next, fmin(w->expiry, audience_advance(w, now)));
        timeline_advance(w, now, &next);
    }
    streams_advance(h);
    dossier_advance(h, now, &next);
    if (h->is_closing)
        wind_down(h);
    if (h->node)
        branches_advance(h, now, &next);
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
