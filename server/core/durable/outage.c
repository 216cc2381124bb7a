#include "server/core/durable/outage.h"

#include <math.h>
#include <stdlib.h>

#include "server/core/durable/rerun.h"
#include "server/core/hub_private.h"
#include "server/core/tick.h"

enum {
    // A world that takes the device down each time that it is restored is stopped after this many.
    MAX_LOSSES = 3
};

static const double retry_seconds = 2;

bool outage_note_fault(hub *h, const fault *f) {
    if (f->status != STATUS_UNAVAILABLE || !h->options.reopen_device || h->is_opening)
        return false;
    if (h->outage.stage == OUTAGE_NONE || h->outage.stage == OUTAGE_RESTORING) {
        hub_log(h, LOG_ERROR, "the device failed: %s; worlds hold while it is opened again",
                f->message);
        h->outage.stage = OUTAGE_LOST;
    }
    return true;
}

bool outage_check(const hub *h, fault *f) {
    return h->outage.stage == OUTAGE_NONE ||
           fail(f, STATUS_UNAVAILABLE, "the device was lost, and its worlds are being restored");
}

// Reopening

typedef struct reopen_task {
    task task;
    hub *hub;
    fault fault;
    bool is_open;
    device_info hardware;
} reopen_task;

static void run_reopen(task *t) {
    reopen_task *reopening = (reopen_task *)t;
    hub_options *options = &reopening->hub->options;
    options->device = options->reopen_device(options->device_context, &reopening->fault);
    reopening->is_open = options->device != NULL;
    if (options->device)
        reopening->hardware = *device_describe(options->device);
}

static void finish_reopen(task *t) {
    reopen_task *reopening = (reopen_task *)t;
    hub *h = reopening->hub;
    outage *o = &h->outage;
    if (reopening->is_open)
        hub_set_hardware(h, &reopening->hardware);
    else if (!o->has_failed_to_open)
        hub_log(h, LOG_ERROR, "cannot open the device, and will keep trying: %s",
                reopening->fault.message);
    o->has_failed_to_open = !reopening->is_open;
    o->stage = reopening->is_open ? OUTAGE_RESTORING : OUTAGE_LOST;
    o->retry_time = hub_now(h) + retry_seconds;
    h->holds--;
    free(reopening);
}

static void reopen(hub *h) {
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        world_drop_sim(w);
        w->is_lost = w->stopped.status == STATUS_OK;
    }
    reopen_task *reopening = allocate(1, sizeof *reopening);
    *reopening = (reopen_task){.task = {.run = run_reopen, .finish = finish_reopen}, .hub = h};
    h->outage.stage = OUTAGE_REOPENING;
    h->holds++;
    hub_submit(h, LANE_DEVICE, &reopening->task);
}

// Restoring

static void take_up(world *w, rerun *r) {
    bool was_ticking = w->state.is_ticking;
    if (r->failure.status == STATUS_OK) {
        // The world has the readings of all but the tick that was lost.
        history_clear(&r->history);
        r->history = w->history;
        w->history = (probe_history){0};
        world_resume(w, r);
        w->losses = 0;
    } else if (was_ticking) {
        state_finish_tick(&w->state, NULL);
    }

    const fault *why_not = r->failure.status != STATUS_OK ? &r->failure : &r->stopped;
    if (why_not->status != STATUS_OK)
        world_stop(w, why_not);
    else if (was_ticking)
        tick_take_readings(w);
    if (was_ticking)
        pace_finish_tick(&w->pace, w->state.tick);
    w->is_lost = false;
    pace_answer_steps(&w->pace);
}

static void finish_restoring(void *context) {
    hub *h = context;
    world *w = h->outage.restoring;
    rerun *r = h->outage.rerun;
    bool is_lost_again = h->outage.stage == OUTAGE_LOST && ++w->losses < MAX_LOSSES;
    if (!w->is_closed && !h->is_closing && !is_lost_again)
        take_up(w, r);
    h->outage.restoring = NULL;
    h->outage.rerun = NULL;
    rerun_destroy(r);
    world_release(w);
}

static void restore(hub *h, world *w) {
    rerun *r = rerun_create(h, w->name);
    r->last_tick = state_next_tick(&w->state) - 1;
    r->start = checkpoint_share(timeline_find(&w->timeline, w->state.tick)->state);
    r->commands = journal_copy(&w->journal, r->start->tick + 1, UINT64_MAX);
    h->outage.restoring = w;
    h->outage.rerun = r;
    world_hold(w);
    rerun_start(r, finish_restoring, h);
}

static void restore_next(hub *h) {
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        if (w->is_lost) {
            restore(h, w);
            return;
        }
    }
    h->outage.stage = OUTAGE_NONE;
    hub_log(h, LOG_INFO, "the device is open again, and worlds go on");
}

void outage_advance(hub *h, double now, double *next) {
    outage *o = &h->outage;
    if (h->is_closing)
        return;
    if (o->stage == OUTAGE_RESTORING && !o->restoring)
        restore_next(h);
    if (o->stage != OUTAGE_LOST || o->loose_sims > 0 || tick_is_running(h))
        return;
    if (now >= o->retry_time)
        reopen(h);
    else
        *next = fmin(*next, o->retry_time);
}
