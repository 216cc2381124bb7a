#include "server/core/durable/revival.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/durable/files.h"
#include "server/core/durable/remains.h"
#include "server/core/durable/rerun.h"
#include "server/core/hub_private.h"
#include "server/core/remote/card.h"
#include "server/core/tick.h"

typedef struct revival {
    task task;
    hub *hub;
    char name[SCENE_NAME_SIZE];
    json_t *notes; // The world's own and those of its saves, by name.
    remains remains;
    const mark *from; // NULL if none is of use.
    rerun *rerun;
    bool is_damaged;
    fault fault;
    void (*done)(void *context, const fault *f);
    void *context;
} revival;

static void conclude(revival *v, const fault *f) {
    rerun_destroy(v->rerun);
    remains_clear(&v->remains);
    json_decref(v->notes);
    v->hub->holds--;
    v->done(v->context, f);
    free(v);
}

static void go_to(revival *v, lane where, void (*run)(task *t), void (*finish)(task *t)) {
    v->task = (task){.run = run, .finish = finish};
    hub_submit(v->hub, where, &v->task);
}

static bool is_noted(const revival *v, const char *flag) {
    return json_is_true(json_object_get(v->remains.note, flag));
}

static uint64_t noted(const revival *v, const char *key) {
    return tree_get_count(v->remains.note, key);
}

// Making the world

// Memory holds an unbroken run of events that ends with the last.
static void restore_events(const revival *v, world *w) {
    const json_t *events = v->remains.events;
    size_t first = json_array_size(events);
    while (first > 0 && w->events.last_seq > noted(v, "events_after") &&
           tree_get_count(json_array_get(events, first - 1), "seq") == w->events.last_seq) {
        w->events.last_seq--;
        first--;
    }
    for (size_t i = first; i < json_array_size(events); i++)
        event_log_append(&w->events, &(parcel){.document = json_incref(json_array_get(events, i))});
}

static void restore_saves(const revival *v, world *w) {
    const char *name;
    const json_t *note;
    TREE_FOR_EACH(v->notes, name, note) {
        if (strncmp(name, SAVE_NOTE_PREFIX, strlen(SAVE_NOTE_PREFIX)) == 0)
            saves_restore(w, name + strlen(SAVE_NOTE_PREFIX), note);
    }
}

static world *add_world(revival *v) {
    hub *h = v->hub;
    json_object_del(h->dormant, v->name);
    world *w = hub_insert_world(h, v->name, departures_read(v->remains.note));
    restore_events(v, w);
    restore_saves(v, w);
    json_object_update(w->keys, v->remains.keys);
    json_object_update(w->kicks, json_object_get(v->remains.note, "kicks"));
    w->dossier.last_key = v->remains.last_key;
    w->dossier.is_served = is_noted(v, "served");
    w->origin = card_origin(v->remains.note);
    const json_t *expires = json_object_get(v->remains.note, "expires");
    if (expires)
        w->expiry = hub_now(h) + json_number_value(expires) - hub_utc(h);
    w->pace.is_paused = is_noted(v, "paused");
    w->journal = v->remains.journal;
    v->remains.journal = (journal){0};
    return w;
}

static void restore_timeline(revival *v, world *w) {
    timeline *stored = &v->remains.timeline;
    for (size_t i = 0; i < stored->count; i++) {
        mark *m = &stored->marks[i];
        if (v->remains.damage[i].status == STATUS_OK)
            w->timeline.marks[w->timeline.count++] = *m;
        else
            files_discard(v->hub, v->name, m->file);
        w->base = w->base ? w->base : m->state;
    }
    stored->count = 0;
}

static void note_other_simulator(const revival *v, world *w) {
    const json_t *before = json_object_get(v->remains.note, "simulator");
    if (json_equal(before, v->hub->simulator) && v->rerun->refused_count == 0)
        return;
    w->timeline.must_rebase = w->state.tick > w->base->tick;
    if (w->state.tick > v->rerun->start->tick)
        hub_log(v->hub, LOG_WARNING,
                "world %s last ran on another device or build, so its fluid may differ from tick "
                "%" PRIu64 " on; its events stand",
                v->name, v->rerun->start->tick + 1);
    if (v->rerun->refused_count > 0)
        hub_log(v->hub, LOG_WARNING, "world %s refused %zu commands of its journal", v->name,
                v->rerun->refused_count);
}

static void resume(revival *v) {
    rerun *r = v->rerun;
    world *w = add_world(v);
    restore_timeline(v, w);
    journal_drop_through(&w->journal, w->base->tick);
    world_resume(w, r);
    pace_start(&w->pace, world_scene(w)->tick_rate, w->pace.is_paused);
    w->timeline.work_ms = r->work_ms;
    w->timeline.wants_mark = v->is_damaged;
    note_other_simulator(v, w);

    if (r->stopped.status == STATUS_OK) {
        w->pace.step_goal = noted(v, "steps");
        // The tick that the crash cut short had published nothing of what it found.
        if (is_noted(v, "ticking"))
            tick_publish_crossings(w);
    } else if (is_noted(v, "stopped")) {
        w->stopped = r->stopped;
    } else {
        world_stop(w, &r->stopped);
    }
    w->finished_seq = w->last_seq;
    if (v->is_damaged || is_noted(v, "ticking"))
        dossier_touch(w);
}

static void start_over(revival *v) {
    hub_log(v->hub, LOG_ERROR, "world %s has no checkpoint left, and starts over from its scene",
            v->name);
    world *w = add_world(v);
    restore_timeline(v, w);
    world_travel(w, checkpoint_share(v->rerun->start), 0, v->rerun);
}

// Rerunning

static void choose_checkpoint(revival *v);

static void finish_rerun(void *context) {
    revival *v = context;
    fault failure = v->rerun->failure;
    if (failure.status == STATUS_OK) {
        (v->from ? resume : start_over)(v);
        conclude(v, NULL);
    } else if (v->from && failure.status == STATUS_INVALID_ARGUMENT) {
        size_t index = (size_t)(v->from - v->remains.timeline.marks);
        mark *m = &v->remains.timeline.marks[index];
        fail(&v->remains.damage[index], STATUS_INTERNAL, "the checkpoint %s is of no use: %s",
             files_name(v->name, m->file).text, failure.message);
        health_note_damage(v->hub, v->name, &v->remains.damage[index]);
        v->is_damaged = true;
        checkpoint_destroy(m->state);
        m->state = NULL;
        choose_checkpoint(v);
    } else {
        conclude(v, &failure);
    }
}

// Returns NULL if some of the events since the checkpoint are no longer stored.
static json_t *make_script(const revival *v) {
    json_t *script = json_object();
    uint64_t count = 0;
    for (size_t i = 0; i < json_array_size(v->remains.events); i++) {
        const json_t *event = json_array_get(v->remains.events, i);
        if (tree_get_count(event, "seq") <= v->from->seq)
            continue;
        rerun_script_event(script, event);
        count++;
    }
    if (count == noted(v, "seq") - v->from->seq)
        return script;
    json_decref(script);
    return NULL;
}

static void plan_rerun(task *t) {
    revival *v = (revival *)t;
    rerun *r = v->rerun;
    if (!v->from) {
        r->start = checkpoint_share(v->remains.origin);
        return;
    }
    const journal *all = &v->remains.journal;
    r->start = checkpoint_share(v->from->state);
    r->commands = journal_copy(all, v->from->tick + 1, UINT64_MAX);
    r->history = remains_read_history(&v->remains, v->from->tick);
    r->script = make_script(v);
    r->scripted_tick = noted(v, "tick");
    r->last_tick = r->scripted_tick + is_noted(v, "ticking");
    // A world that stopped may have taken commands for a tick beyond.
    if (all->count > 0 && all->records[all->count - 1].tick > r->last_tick + 1)
        r->last_tick = all->records[all->count - 1].tick - 1;
}

static void start_rerun(task *t) {
    revival *v = (revival *)t;
    rerun_start(v->rerun, finish_rerun, v);
}

static void choose_checkpoint(revival *v) {
    v->from = timeline_find(&v->remains.timeline, UINT64_MAX);
    if (v->from && v->is_damaged)
        hub_log(v->hub, LOG_INFO,
                "world %s goes on from its checkpoint of tick %" PRIu64 " and its journal", v->name,
                v->from->tick);
    rerun_destroy(v->rerun);
    v->rerun = rerun_create(v->hub, v->name);
    go_to(v, LANE_STORE, plan_rerun, start_rerun);
}

// Reading

static void read_checkpoints(task *t) {
    remains_read_checkpoints(&((revival *)t)->remains);
}

static void finish_checkpoints(task *t) {
    revival *v = (revival *)t;
    for (size_t i = 0; i < v->remains.timeline.count; i++) {
        if (files_are_away(v->hub, &v->remains.damage[i])) {
            v->fault = v->remains.damage[i];
            conclude(v, &v->fault);
            return;
        }
    }
    for (size_t i = 0; i < v->remains.timeline.count; i++) {
        const fault *damage = &v->remains.damage[i];
        if (damage->status == STATUS_OK)
            continue;
        health_note_damage(v->hub, v->name, damage);
        v->is_damaged = true;
    }
    choose_checkpoint(v);
}

static void read_logs(task *t) {
    revival *v = (revival *)t;
    remains_read_logs(&v->remains, &v->fault);
}

static void finish_logs(task *t) {
    revival *v = (revival *)t;
    if (v->fault.status == STATUS_OK)
        go_to(v, LANE_BLOBS, read_checkpoints, finish_checkpoints);
    else
        conclude(v, &v->fault);
}

void revival_start(hub *h, const char *name, void (*done)(void *context, const fault *f),
                   void *context) {
    revival *v = allocate(1, sizeof *v);
    v->hub = h;
    snprintf(v->name, sizeof v->name, "%s", name);
    v->notes = json_incref(json_object_get(h->dormant, name));
    v->remains.store = h->options.store;
    v->remains.world_name = v->name;
    v->remains.note = json_object_get(v->notes, WORLD_NOTE);
    v->done = done;
    v->context = context;
    h->holds++;
    go_to(v, LANE_STORE, read_logs, finish_logs);
}
