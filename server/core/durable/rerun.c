#include "server/core/durable/rerun.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/hub_private.h"
#include "server/core/playback.h"

enum {
    MAX_SLICE_TICKS = 256
};

static const double slice_seconds = 0.004;

typedef struct rerun_task {
    task task;
    rerun *rerun;
    hub *hub;
    char world_name[SCENE_NAME_SIZE];
    playback *playback;
    size_t next_command;
    bool is_done;
    void (*done)(void *context);
    void *context;
} rerun_task;

typedef struct tick_key {
    char text[24];
} tick_key;

static tick_key key_of(uint64_t tick) {
    tick_key key;
    snprintf(key.text, sizeof key.text, "%" PRIu64, tick);
    return key;
}

void rerun_script_event(json_t *script, const json_t *event) {
    const char *trigger_name = json_string_value(json_object_get(event, "trigger"));
    json_t *way = json_object_get(event, "edge");
    if (!trigger_name || !json_is_string(way))
        return;
    tick_key key = key_of(tree_get_count(event, "tick"));
    if (!json_object_get(script, key.text))
        json_object_set_new(script, key.text, json_object());
    json_object_set(json_object_get(script, key.text), trigger_name, way);
}

// On the device's thread

static void follow_script(const json_t *script, state *s) {
    const json_t *edges = json_object_get(script, key_of(s->tick).text);
    const scene *now = s->finished->scene;
    for (size_t i = 0; i < now->object_count; i++) {
        if (now->objects[i].type != OBJECT_TRIGGER)
            continue;
        const char *way = json_string_value(json_object_get(edges, now->objects[i].name));
        crossing recorded = CROSSING_NONE;
        if (way)
            recorded = strcmp(way, "enter") == 0 ? CROSSING_ENTER : CROSSING_EXIT;
        watch_overrule(&s->watches[i], recorded);
    }
}

static void apply_commands(rerun_task *run, uint64_t tick) {
    rerun *r = run->rerun;
    for (; run->next_command < r->commands.count; run->next_command++) {
        const journal_record *record = &r->commands.records[run->next_command];
        if (record->tick > tick)
            return;
        r->refused_count += !playback_apply_record(run->playback, record, &(fault){0});
    }
}

static bool begin(rerun_task *run) {
    rerun *r = run->rerun;
    const hub_options *options = &run->hub->options;
    checkpoint *own = checkpoint_copy(r->start, &r->failure);
    if (own)
        run->playback =
            playback_start(options->device, options->time, run->world_name, own, &r->failure);
    if (!run->playback)
        return false;
    const probe_table *kept = &r->history.kept;
    if (kept->first_tick + kept->tick_count != r->start->tick + 1)
        history_clear(&r->history);
    playback_world(run->playback)->history = r->history;
    r->history = (probe_history){0};
    return true;
}

static bool run_tick(rerun_task *run, world *w) {
    rerun *r = run->rerun;
    uint64_t epoch = w->epoch;
    apply_commands(run, w->state.tick + 1);
    if (!playback_tick(run->playback, &r->stopped)) {
        r->stopped = w->stopped;
        if (r->stopped.status == STATUS_UNAVAILABLE)
            r->failure = r->stopped;
        return false;
    }
    if (w->epoch != epoch)
        return fail(&r->failure, STATUS_INTERNAL, "a trigger reset the world as it was replayed");
    if (r->script && w->state.tick <= r->scripted_tick)
        follow_script(r->script, &w->state);
    event_log_clear(&w->events);
    r->work_ms += w->found.step_ms;
    return true;
}

static bool take_checkpoint(rerun *r, const world *w) {
    r->reached = allocate(1, sizeof *r->reached);
    r->reached->origin = edition_copy(w->base->origin);
    state_save(&w->state, r->reached);
    return sim_save(w->device.sim, &r->reached->arrays, &r->failure);
}

static void harvest(rerun_task *run, world *w) {
    rerun *r = run->rerun;
    if (r->stopped.status == STATUS_OK) {
        if (r->takes_checkpoint && !take_checkpoint(r, w))
            return;
        apply_commands(run, w->state.tick + 1);
    }
    r->sim = w->device.sim;
    r->state = w->state;
    r->history = w->history;
    findings_replace(&r->found, &w->found);
    w->device.sim = NULL;
    w->state = (state){0};
    w->history = (probe_history){0};
}

static void run_slice(task *t) {
    rerun_task *run = (rerun_task *)t;
    rerun *r = run->rerun;
    double end_time = hub_now(run->hub) + slice_seconds;
    run->is_done = !run->playback && !begin(run);
    if (run->is_done)
        return;
    world *w = playback_world(run->playback);
    for (int count = 0; w->state.tick < r->last_tick && run_tick(run, w); count++)
        if (count == MAX_SLICE_TICKS || hub_now(run->hub) >= end_time)
            return;
    if (r->failure.status == STATUS_OK)
        harvest(run, w);
    playback_destroy(run->playback);
    run->playback = NULL;
    run->is_done = true;
}

static void run_disposal(task *t) {
    rerun_task *run = (rerun_task *)t;
    playback_destroy(run->playback);
    sim_destroy(run->rerun->sim);
}

// On the loop thread

static void finish_slice(task *t) {
    rerun_task *run = (rerun_task *)t;
    hub *h = run->hub;
    fault *failure = &run->rerun->failure;
    outage_note_fault(h, failure);
    if (h->is_closing)
        fail(failure, STATUS_UNAVAILABLE, "the server is stopping");
    else if (h->outage.stage == OUTAGE_LOST && failure->status == STATUS_OK)
        outage_check(h, failure);

    if (run->is_done || failure->status != STATUS_OK)
        run->done(run->context);
    else
        hub_submit(h, LANE_DEVICE, t);
}

rerun *rerun_create(hub *h, const char *world_name) {
    rerun *r = allocate(1, sizeof *r);
    r->task = allocate(1, sizeof *r->task);
    r->task->rerun = r;
    r->task->hub = h;
    snprintf(r->task->world_name, sizeof r->task->world_name, "%s", world_name);
    h->holds++;
    h->outage.loose_sims++;
    return r;
}

void rerun_start(rerun *r, void (*done)(void *context), void *context) {
    rerun_task *run = r->task;
    run->task = (task){.run = run_slice, .finish = finish_slice};
    run->done = done;
    run->context = context;
    hub_submit(run->hub, LANE_DEVICE, &run->task);
}

static void finish_disposal(task *t) {
    rerun_task *run = (rerun_task *)t;
    rerun *r = run->rerun;
    checkpoint_destroy(r->start);
    checkpoint_destroy(r->reached);
    journal_clear(&r->commands);
    json_decref(r->script);
    history_clear(&r->history);
    state_clear(&r->state);
    findings_clear(&r->found);
    run->hub->holds--;
    run->hub->outage.loose_sims--;
    free(r);
    free(run);
}

void rerun_destroy(rerun *r) {
    if (!r)
        return;
    r->task->task = (task){.run = run_disposal, .finish = finish_disposal};
    hub_submit(r->task->hub, LANE_DEVICE, &r->task->task);
}
