#include "server/core/tick.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/audience.h"
#include "server/core/gate.h"
#include "server/core/hub_private.h"
#include "server/core/report.h"

typedef struct world_tick {
    world *world;
    uint64_t epoch;
    tick_inputs inputs;
    bool has_run;
    double cost_ms;
    findings found;
} world_tick;

typedef struct tick_task {
    task task;
    hub *hub;
    int urgency;
    fault fault;
    size_t count;
    world_tick ticks[];
} tick_task;

// On the device's thread

static void feed(sim *s, tick_inputs *inputs) {
    if (inputs->scene)
        sim_set_scene(s, inputs->scene);
    inputs->scene = NULL;
    for (size_t i = 0; i < inputs->stroke_count; i++)
        sim_add_stroke(s, &inputs->strokes[i]);
}

static void run_ticks(task *t) {
    tick_task *batch = (tick_task *)t;
    sim **sims = allocate(batch->count, sizeof(sim *));
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const device_half *half = &batch->ticks[i].world->device;
        if (half->is_spoilt)
            continue;
        feed(half->sim, &batch->ticks[i].inputs);
        sims[count++] = half->sim;
    }
    bool has_stepped = count > 0 && sim_step(sims, count, &batch->fault);
    free(sims);

    for (size_t i = 0; i < batch->count; i++) {
        world_tick *tick = &batch->ticks[i];
        device_half *half = &tick->world->device;
        tick->has_run = has_stepped && !half->is_spoilt;
        half->is_torn |= !has_stepped && !half->is_spoilt;
        if (tick->has_run) {
            tick->found = findings_collect(half->sim);
            tick->cost_ms = sim_last_report(half->sim)->own_ms;
        }
        half->is_spoilt = !findings_are_sound(&tick->found);
    }
}

// On the loop thread

void tick_publish_crossings(world *w) {
    const scene *s = w->state.finished->scene;
    for (size_t i = 0; i < s->object_count; i++)
        if (w->state.watches[i].crossed != CROSSING_NONE)
            dossier_add_event(w, report_crossing_event(w, &s->objects[i], &w->state.watches[i]));
}

void tick_take_readings(world *w) {
    history_record(&w->history, w->state.tick, w->state.finished->scene, w->state.watches);
    tick_publish_crossings(w);
    w->finished_seq = w->last_seq;
}

// A rerun has no batch to share the waits and the threads with.
static double cost_alone_ms(double share_ms, double batch_ms) {
    const double submission_ms = 0.2;
    const double sharing_gain = 4;
    return fmin(batch_ms, sharing_gain * share_ms + submission_ms);
}

static void take_results(world *w, world_tick *tick, const fault *device_fault) {
    bool is_sound = findings_are_sound(&tick->found);
    state_finish_tick(&w->state, is_sound ? tick->found.probes : NULL);
    // The old poses are by place in a scene that this tick may have changed.
    w->found.pose_count = 0;
    if (is_sound) {
        findings_replace(&w->found, &tick->found);
        w->timeline.work_ms += cost_alone_ms(tick->cost_ms, w->found.step_ms);
        w->hub->worked_ms += tick->cost_ms;
        tally_count_tick(&w->tally, w->found.step_ms / 1000);
        turn_note_tick(w, tick->cost_ms);
        tick_take_readings(w);
    } else if (tick->found.failure.status != STATUS_OK) {
        world_stop(w, &tick->found.failure);
    } else if (tick->has_run) {
        fault reason;
        fail(&reason, STATUS_INTERNAL, "its values were no longer finite at tick %" PRIu64,
             w->state.tick);
        world_stop(w, &reason);
    } else {
        world_stop(w, device_fault);
    }
    w->dossier.has_ticked = true;
    audience_note_summary(w);
}

// Such a tick stays unfinished until the device is back.
static bool is_cut_short(hub *h, const world_tick *tick) {
    return outage_note_fault(h, &tick->found.failure) ||
           (!tick->has_run && h->outage.stage == OUTAGE_LOST);
}

static void finish_ticks(task *t) {
    tick_task *batch = (tick_task *)t;
    batch->hub->is_stepping[batch->urgency] = false;
    outage_note_fault(batch->hub, &batch->fault);
    for (size_t i = 0; i < batch->count; i++) {
        world_tick *tick = &batch->ticks[i];
        world *w = tick->world;
        bool is_current = tick->epoch == w->epoch && !w->is_closed;
        if (is_current && w->stopped.status == STATUS_OK && is_cut_short(batch->hub, tick))
            continue;
        if (is_current)
            take_results(w, tick, &batch->fault);
        pace_finish_tick(&w->pace, w->state.tick);
    }
    for (size_t i = 0; i < batch->count; i++) {
        world_tick *tick = &batch->ticks[i];
        pace_answer_steps(&tick->world->pace);
        scene_destroy(tick->inputs.scene);
        free(tick->inputs.strokes);
        findings_clear(&tick->found);
        world_release(tick->world);
    }
    free(batch);
}

void tick_dispatch(hub *h, world *const *worlds, size_t count) {
    tick_task *batch = allocate(1, sizeof *batch + count * sizeof(world_tick));
    batch->task = (task){.run = run_ticks, .finish = finish_ticks};
    batch->hub = h;
    batch->urgency = worlds[0]->turn.urgency;
    batch->count = count;
    for (size_t i = 0; i < count; i++) {
        world *w = worlds[i];
        gate_apply_triggers(w);
        batch->ticks[i] = (world_tick){
            .world = w,
            .epoch = w->epoch,
            .inputs = state_begin_tick(&w->state),
        };
        world_hold(w);
        audience_note_fields(w);
    }
    h->is_stepping[batch->urgency] = true;
    turn_submit(h, worlds, count, &batch->task);
}

bool tick_is_running(const hub *h) {
    for (int urgency = 0; urgency < URGENCY_COUNT; urgency++)
        if (h->is_stepping[urgency])
            return true;
    return false;
}
