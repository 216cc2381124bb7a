#include "server/core/world.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/audience.h"
#include "server/core/durable/rerun.h"
#include "server/core/front/mirror.h"
#include "server/core/hub_private.h"
#include "server/core/node/claims.h"
#include "server/core/report.h"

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
    if (half->sim)
        install->found = findings_collect(half->sim);
    half->is_spoilt = !findings_are_sound(&install->found);
}

static void finish_install(task *t) {
    install_task *install = (install_task *)t;
    world *w = install->world;
    bool has_failed =
        install->fault.status != STATUS_OK && !outage_note_fault(w->hub, &install->fault);
    if (has_failed && install->epoch == w->epoch && !w->is_closed) {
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
    // This also lets parked tasks go, since a sim must be dropped before its device is closed.
    if (!fresh)
        turn_forget_costs(w);
    turn_submit(w->hub, &w, 1, &install->task);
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
    w->last_seq = last_seq;
    w->events.last_seq = last_seq - dossier_count_held_events(h, name);
    w->expiry = INFINITY;
    TAILQ_INIT(&w->saves);
    travel_line_init(&w->travel);
    description_line_init(&w->description);
    w->keys = json_object();
    w->kicks = json_object();
    LIST_INIT(&w->peers);
    presence_init(&w->presence);
    claims_hold(h, name);
    h->holds++;
    return w;
}

static void begin_epoch(world *w, checkpoint *start, uint64_t file) {
    if (start->seq > w->last_seq) {
        event_log_clear(&w->events);
        w->events.last_seq = w->last_seq = start->seq;
    }
    w->epoch = start->epoch > w->epoch ? start->epoch : w->epoch + 1;
    w->finished_seq = w->last_seq;
    start->epoch = w->epoch;
    start->seq = w->finished_seq;

    timeline_begin(w, start, file);
    history_clear(&w->history);
    state_restore(&w->state, start);
    w->stopped = (fault){0};
    findings_clear(&w->found);
    audience_begin_epoch(w);
}

static void replace(world *w, checkpoint *start, uint64_t file, bool is_paused) {
    if (w->base && start->edition->scene->kind != world_scene(w)->kind)
        audience_forget_fields(w);
    begin_epoch(w, start, file);
    fault reason;
    fail(&reason, STATUS_CONFLICT, "the world was replaced before the ticks had run");
    pace_cancel_steps(&w->pace, &reason);
    pace_start(&w->pace, world_scene(w)->tick_rate, is_paused);
}

void world_start(world *w, checkpoint *start, sim *made, const world_options *options) {
    CHECK(start->tick == 0 || !w->hub->options.store);
    bool is_replaced = w->base != NULL;
    w->origin = options->origin;
    replace(w, start, 0, options->paused);
    install_sim(w, made, NULL);
    w->expiry = options->ttl_seconds > 0 ? hub_now(w->hub) + options->ttl_seconds : INFINITY;
    w->dossier.is_served = options->source != 0;
    w->dossier.source = options->source ? options->source : w->dossier.source;
    dossier_set_origin(w);
    dossier_clear_keys(w);

    if (is_replaced) {
        json_t *details = report_new_scene(start->edition);
        json_object_set_new(details, "paused", json_boolean(options->paused));
        audience_announce(w, report_change(w, NULL, NULL, details));
    }
}

void world_reset(world *w) {
    begin_epoch(w, checkpoint_create(edition_copy(w->base->origin)), 0);
    install_sim(w, NULL, scene_copy(world_scene(w)));
}

void world_resume(world *w, rerun *arrived) {
    state_clear(&w->state);
    history_clear(&w->history);
    w->state = arrived->state;
    w->history = arrived->history;
    findings_replace(&w->found, &arrived->found);
    install_sim(w, arrived->sim, NULL);
    arrived->state = (state){0};
    arrived->history = (probe_history){0};
    arrived->sim = NULL;
    audience_begin_epoch(w);
}

void world_travel(world *w, checkpoint *start, uint64_t file, rerun *arrived) {
    replace(w, start, file, w->pace.is_paused);
    history_clear(&arrived->history);
    world_resume(w, arrived);
    for (size_t i = 0; i < arrived->commands.count; i++) {
        const journal_record *waiting = &arrived->commands.records[i];
        if (waiting->tick <= start->tick)
            continue;
        journal_append_line(&w->journal, waiting->tick, waiting->line, strlen(waiting->line));
        dossier_add_command(w);
    }
}

void world_drop_sim(world *w) {
    install_sim(w, NULL, NULL);
}

void world_stop(world *w, const fault *reason) {
    if (w->stopped.status != STATUS_OK)
        return;
    w->stopped = *reason;
    hub_log(w->hub, LOG_ERROR, "world %s stopped: %s", w->name, reason->message);
    dossier_add_event(w, report_failure_event(w, w->state.tick, NULL, reason));
    audience_note_summary(w);
    pace_cancel_steps(&w->pace, reason);
}

void world_close(world *w, const fault *reason) {
    w->is_closed = true;
    audience_dismiss(w, reason);
    if (!w->mirror)
        world_drop_sim(w);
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
    timeline_clear(&w->timeline);
    saves_clear(&w->saves);
    journal_clear(&w->journal);
    event_log_clear(&w->events);
    history_clear(&w->history);
    json_decref(w->keys);
    json_decref(w->kicks);
    transients_clear(&w->transients);
    broadcast_clear(&w->broadcast);
    claims_drop(w->hub, w->name);
    w->hub->holds--;
    free(w->mirror);
    free(w);
}

const scene *world_scene(const world *w) {
    return state_latest(&w->state)->scene;
}

const char *world_backend(const world *w) {
    return w->mirror ? w->mirror->backend : backend_name(w->hub->hardware.backend);
}

bool world_check_visit(const world *w, const caller *who, fault *f) {
    return !who || !who->is_demo_visit || w->origin == ORIGIN_DEMO ||
           fail(f, STATUS_UNAUTHENTICATED, "the demo world was replaced, and now needs a token");
}

static void run_job(task *t) {
    job *j = (job *)t;
    sim *s = j->world->device.is_torn ? NULL : j->world->device.sim;
    j->has_run = s != NULL;
    j->has_succeeded =
        s ? j->run(j, s)
          : fail(&j->fault, STATUS_UNAVAILABLE, "the device does not hold the world; reset it");
}

static void finish_job(task *t) {
    job *j = (job *)t;
    world *w = j->world;
    if (j->has_run && !j->has_succeeded)
        outage_note_fault(w->hub, &j->fault);
    if (!j->has_succeeded)
        outage_check(w->hub, &j->fault);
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
    turn_submit(w->hub, &w, 1, &j->task);
}

size_t world_backlog_room(const world *w) {
    size_t waiting = w->holds + w->pace.step_count + w->travel.count;
    return waiting < WORLD_MAX_BACKLOG ? WORLD_MAX_BACKLOG - waiting : 0;
}

bool world_check_backlog(const world *w, size_t count, fault *f) {
    return count <= world_backlog_room(w) ||
           fail(f, STATUS_RESOURCE_EXHAUSTED,
                "at most %d requests may wait for a world's device; wait for their replies",
                WORLD_MAX_BACKLOG);
}
