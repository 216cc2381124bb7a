#include "server/core/world.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/core/audience.h"
#include "server/core/hub_private.h"
#include "server/core/report.h"

enum {
    MAX_BACKLOG = 1024,
    JOURNAL_BYTES_PER_RECORD = 256, // What the limit in bytes allows each, on average.
};

// Gives the world's device half another sim, or none.
typedef struct install_task {
    task task;
    world *world;
    sim *made;
    scene *fresh; // To make one from, when there is none.
    uint64_t epoch;
    findings found;
    fault fault;
} install_task;

static void run_install(task *t) {
    install_task *install = (install_task *)t;
    device_half *half = &install->world->device;
    sim_destroy(half->sim);
    *half = (device_half){.sim = install->made};
    if (install->fresh)
        half->sim =
            sim_create(install->world->hub->options.device, install->fresh, &install->fault);
    half->is_spoilt = !half->sim;
    if (half->sim)
        install->found = findings_collect(half->sim);
}

static void finish_install(task *t) {
    install_task *install = (install_task *)t;
    world *w = install->world;
    if (install->fault.status != STATUS_OK && install->epoch == w->epoch && !w->is_closed) {
        world_stop(w, &install->fault);
        pace_answer_steps(&w->pace);
    }
    if (install->epoch == w->epoch && install->found.is_finite) {
        findings_replace(&w->found, &install->found);
        audience_note_summary(w);
    }
    findings_clear(&install->found);
    scene_destroy(install->fresh);
    free(install);
    world_release(w);
}

static void install_sim(world *w, sim *made, scene *fresh) {
    install_task *install = allocate(1, sizeof *install);
    *install = (install_task){
        .task = {.run = run_install, .finish = finish_install},
        .world = w,
        .made = made,
        .fresh = fresh,
        .epoch = w->epoch,
    };
    world_hold(w);
    hub_submit(w->hub, LANE_DEVICE, &install->task);
}

world *world_create(hub *h, const char *name, uint64_t last_epoch, uint64_t last_seq) {
    const hub_limits *limits = &h->options.limits;
    world *w = allocate(1, sizeof *w);
    w->hub = h;
    snprintf(w->name, sizeof w->name, "%s", name);
    w->holds = 1;
    w->epoch = last_epoch;
    pace_init(&w->pace);
    // A peer that asks for all the events that are kept must have room for them.
    event_log_init(&w->events, limits->events, limits->queued_bytes / 2);
    w->events.last_seq = last_seq;
    w->keys = json_object();
    LIST_INIT(&w->peers);
    presence_init(&w->presence);
    h->holds++;
    return w;
}

static void begin_epoch(world *w, checkpoint *start) {
    if (start->seq > w->events.last_seq) {
        event_log_clear(&w->events);
        w->events.last_seq = start->seq;
    }
    w->epoch = start->epoch > w->epoch ? start->epoch : w->epoch + 1;
    w->finished_seq = w->events.last_seq;
    start->epoch = w->epoch;
    start->seq = w->finished_seq;

    checkpoint_destroy(w->base);
    w->base = start;
    journal_clear(&w->journal);
    history_clear(&w->history);
    state_restore(&w->state, start);
    w->stopped = (fault){0};
    findings_clear(&w->found);
    audience_begin_epoch(w);
}

void world_start(world *w, checkpoint *start, sim *made, const world_options *options) {
    bool is_replaced = w->base != NULL;
    if (is_replaced && start->edition->scene->kind != world_scene(w)->kind)
        audience_forget_fields(w);
    begin_epoch(w, start);
    install_sim(w, made, NULL);

    fault reason;
    fail(&reason, STATUS_CONFLICT, "the world was replaced before the ticks had run");
    pace_cancel_steps(&w->pace, &reason);
    pace_start(&w->pace, world_scene(w)->tick_rate, options->paused);
    w->expiry = options->ttl_seconds > 0 ? hub_now(w->hub) + options->ttl_seconds : INFINITY;
    json_object_clear(w->keys);

    if (is_replaced) {
        json_t *details = report_new_scene(start->edition);
        json_object_set_new(details, "paused", json_boolean(options->paused));
        audience_announce(w, report_change(w, NULL, NULL, details));
    }
}

void world_reset(world *w) {
    begin_epoch(w, checkpoint_create(edition_copy(w->base->origin)));
    install_sim(w, NULL, scene_copy(world_scene(w)));
}

void world_stop(world *w, const fault *reason) {
    if (w->stopped.status != STATUS_OK)
        return;
    w->stopped = *reason;
    hub_log(w->hub, "world %s stopped: %s", w->name, reason->message);
    audience_publish_event(w, report_failure_event(w, w->state.tick, NULL, reason));
    audience_note_summary(w);
    pace_cancel_steps(&w->pace, reason);
}

void world_close(world *w, const fault *reason) {
    w->is_closed = true;
    audience_dismiss(w, reason);
    install_sim(w, NULL, NULL);
    pace_cancel_steps(&w->pace, reason);
    pace_answer_steps(&w->pace);
    world_release(w);
}

void world_hold(world *w) {
    w->holds++;
}

void world_release(world *w) {
    if (--w->holds > 0)
        return;
    state_clear(&w->state);
    findings_clear(&w->found);
    checkpoint_destroy(w->base);
    journal_clear(&w->journal);
    event_log_clear(&w->events);
    history_clear(&w->history);
    json_decref(w->keys);
    broadcast_clear(&w->broadcast);
    w->hub->holds--;
    free(w);
}

const scene *world_scene(const world *w) {
    return state_latest(&w->state)->scene;
}

static void run_job(task *t) {
    job *j = (job *)t;
    sim *s = j->world->device.sim;
    j->has_succeeded =
        s ? j->run(j, s)
          : fail(&j->fault, STATUS_UNAVAILABLE, "the device does not hold the world; reset it");
}

static void finish_job(task *t) {
    job *j = (job *)t;
    world *w = j->world;
    j->finish(j);
    free(j);
    world_release(w);
}

void world_submit(world *w, job *j) {
    j->task = (task){.run = run_job, .finish = finish_job};
    j->world = w;
    j->epoch = w->epoch;
    j->tick = state_next_tick(&w->state) - 1;
    world_hold(w);
    hub_submit(w->hub, LANE_DEVICE, &j->task);
}

bool world_check_backlog(const world *w, size_t count, fault *f) {
    return w->holds + w->pace.step_count + count <= MAX_BACKLOG ||
           fail(f, STATUS_RESOURCE_EXHAUSTED,
                "at most %d requests may wait for a world's device; wait for their replies",
                MAX_BACKLOG);
}

typedef struct save_job {
    job job;
    sim_state arrays;
} save_job;

static bool run_save(job *j, sim *s) {
    return sim_save(s, &((save_job *)j)->arrays, &j->fault);
}

static void finish_save(job *j) {
    sim_state *arrays = &((save_job *)j)->arrays;
    world *w = j->world;
    w->is_moving_base = false;
    if (!j->has_succeeded) {
        hub_log(w->hub, "world %s has no new checkpoint: %s", w->name, j->fault.message);
        return;
    }
    if (j->epoch != w->epoch || w->is_closed || w->stopped.status != STATUS_OK) {
        sim_state_clear(arrays);
        return;
    }
    CHECK(j->tick == w->state.tick);
    checkpoint *moved = allocate(1, sizeof *moved);
    *moved = (checkpoint){
        .epoch = w->epoch,
        .seq = w->finished_seq,
        .origin = edition_copy(w->base->origin),
        .arrays = *arrays,
    };
    state_save(&w->state, moved);
    checkpoint_destroy(w->base);
    w->base = moved;
    journal_drop_through(&w->journal, moved->tick);
}

static bool is_journal_past(const world *w, size_t multiple) {
    size_t records = w->hub->options.limits.journal_records * multiple;
    return w->journal.count >= records || w->journal.bytes / JOURNAL_BYTES_PER_RECORD >= records;
}

void world_trim_journal(world *w) {
    if (w->is_moving_base || !is_journal_past(w, 1))
        return;
    save_job *save = allocate(1, sizeof *save);
    save->job = (job){.run = run_save, .finish = finish_save};
    w->is_moving_base = true;
    world_submit(w, &save->job);
}

bool world_check_journal(const world *w, fault *f) {
    return !is_journal_past(w, 2) ||
           fail(f, STATUS_RESOURCE_EXHAUSTED, "too many commands wait for the world's next tick");
}
