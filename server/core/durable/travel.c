#include "server/core/durable/travel.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/audience.h"
#include "server/core/durable/files.h"
#include "server/core/durable/rerun.h"
#include "server/core/durable/snapshot.h"
#include "server/core/gate.h"
#include "server/core/hub_private.h"
#include "server/core/node/claims.h"
#include "server/core/report.h"

typedef struct trip {
    task fetching;
    STAILQ_ENTRY(trip) link;
    world *world;
    command_op op;
    char name[SCENE_NAME_SIZE]; // Of the save, or of the new world.
    uint64_t tick;
    bool forgets;
    caller *who; // NULL for the operator.
    char *key;
    json_int_t fingerprint;
    reply_slot answer;

    uint64_t epoch; // The world's, when it started.
    uint64_t source_file;
    checkpoint *state;
    journal waiting; // The commands for the tick after it.
    rerun *rerun;
    bool holds_claim; // On the name of a fork.
    fault fault;
} trip;

void travel_line_init(travel_line *line) {
    *line = (travel_line){0};
    STAILQ_INIT(&line->trips);
}

static void start_trips(world *w);

// Ending

// `f` is NULL for success.
static void retire(trip *t, const fault *f) {
    world *w = t->world;
    w->travel.holds_world = false;
    if (!f && t->key && !json_object_get(w->keys, t->key))
        gate_remember_key(w, t->key, json_pack("[I, I]", t->fingerprint, (json_int_t)t->tick));
    if (f)
        reply_fail(t->answer, f);
    else
        reply_succeed(t->answer, t->tick, NULL);
    if (t->holds_claim)
        claims_drop(w->hub, t->name);
    rerun_destroy(t->rerun);
    checkpoint_destroy(t->state);
    journal_clear(&t->waiting);
    free(t->who);
    free(t->key);
    free(t);
}

static void end_trip(trip *t, const fault *f) {
    world *w = t->world;
    retire(t, f);
    start_trips(w);
}

// Fills the trip's fault if its world can no longer take it.
static bool check_world(trip *t) {
    const world *w = t->world;
    if (w->is_closed && !w->hub->is_closing)
        return fail(&t->fault, STATUS_NOT_FOUND, "the world %s was deleted", w->name);
    if (t->op == OP_REWIND && t->epoch != w->epoch)
        return fail(&t->fault, STATUS_CONFLICT, "the world began anew while it was being rewound");
    return health_check_changes(w->hub, &t->fault);
}

// Ends the trip if its last step failed, or if it can no longer succeed.
static bool goes_on(trip *t, const fault *f) {
    if (!f && check_world(t))
        return true;
    end_trip(t, f ? f : &t->fault);
    return false;
}

// Arriving

static void keep_save(trip *t, uint64_t file) {
    save made = {.epoch = t->state->epoch, .tick = t->tick, .file = file, .waiting = t->waiting};
    memcpy(made.name, t->name, sizeof made.name);
    made.state = file ? NULL : checkpoint_share(t->state);
    t->waiting = (journal){0};
    saves_put(t->world, &made);
}

static void begin_anew(trip *t, world *w, uint64_t file) {
    // Its `epoch` and `seq` were those of another time, or of another world.
    t->state->epoch = t->state->seq = 0;
    world_travel(w, checkpoint_share(t->state), file, t->rerun);
    if (t->op != OP_REWIND)
        dossier_set_origin(w);
}

static void go_back(trip *t, uint64_t file) {
    world *w = t->world;
    begin_anew(t, w, file);
    json_t *details = report_new_scene(state_latest(&w->state));
    json_object_set_new(details, "op", json_string(command_names[t->op]));
    audience_announce(w, report_change(w, t->who, NULL, details));
    pace_answer_steps(&w->pace);
}

static void branch_off(trip *t, uint64_t file) {
    world *made = hub_add_world(t->world->hub, t->name);
    made->pace.is_paused = t->world->pace.is_paused;
    begin_anew(t, made, file);
}

static const char *name_of_destination(const trip *t) {
    return t->op == OP_FORK ? t->name : t->world->name;
}

static void arrive(void *context, uint64_t file, const fault *f) {
    trip *t = context;
    hub *h = t->world->hub;
    if (!f &&
        (!check_world(t) || (t->op == OP_FORK && !hub_check_vacancy(h, t->name, false, &t->fault))))
        f = &t->fault;

    if (f)
        files_discard(h, name_of_destination(t), file);
    else if (t->op == OP_SAVE)
        keep_save(t, file);
    else if (t->op == OP_FORK)
        branch_off(t, file);
    else
        go_back(t, file);
    end_trip(t, f);
}

static void write_state(trip *t) {
    t->tick = t->state->tick;
    files_write(t->world->hub, name_of_destination(t), t->state, arrive, t);
}

// Rerunning

static void finish_rerun(void *context) {
    trip *t = context;
    rerun *r = t->rerun;
    if (r->failure.status == STATUS_OK && r->stopped.status != STATUS_OK)
        fail(&r->failure, STATUS_CONFLICT, "the world had stopped by then: %s", r->stopped.message);
    if (!goes_on(t, r->failure.status == STATUS_OK ? NULL : &r->failure))
        return;
    t->state = checkpoint_share(r->reached);
    write_state(t);
}

// It takes a checkpoint of its own even where it runs no tick: the base of the new epoch gets a new
// `epoch` and `seq`, so it cannot be one that a save shares.
static void start_rerun(trip *t, uint64_t last_tick) {
    rerun *r = t->rerun = rerun_create(t->world->hub, name_of_destination(t));
    r->start = t->state;
    r->commands = t->waiting;
    r->last_tick = last_tick;
    r->takes_checkpoint = true;
    t->state = NULL;
    t->waiting = (journal){0};
    rerun_start(r, finish_rerun, t);
}

// Setting out. Each returns false, having filled the trip's fault, if it cannot.

static void take_name(void *context, const fault *f) {
    trip *t = context;
    t->holds_claim = !f;
    if (f && f->status == STATUS_CONFLICT) {
        fail(&t->fault, STATUS_CONFLICT, "the world %s already exists", t->name);
        f = &t->fault;
    }
    if (goes_on(t, f))
        start_rerun(t, t->state->tick);
}

static void take_present(void *context, checkpoint *taken, const fault *f) {
    trip *t = context;
    world *w = t->world;
    t->state = taken;
    bool is_overtaken = taken ? taken->epoch != w->epoch : f->status == STATUS_CONFLICT;
    if (is_overtaken && !w->is_closed && w->stopped.status == STATUS_OK) {
        checkpoint_destroy(taken);
        t->state = NULL;
        snapshot_take(w, take_present, t);
        return;
    }
    if (!goes_on(t, w->is_closed && !check_world(t) ? &t->fault : f))
        return;
    t->waiting = journal_copy(&w->journal, taken->tick + 1, taken->tick + 1);
    if (t->op == OP_SAVE)
        write_state(t);
    else if (w->hub->node)
        claims_obtain(w->hub, t->name, take_name, t);
    else
        start_rerun(t, taken->tick);
}

static bool start_copying(trip *t) {
    world *w = t->world;
    if (t->op == OP_SAVE ? !saves_check_room(w, t->name, &t->fault)
                         : !hub_check_vacancy(w->hub, t->name, false, &t->fault))
        return false;
    snapshot_take(w, take_present, t);
    return true;
}

static void read_save(task *fetching) {
    trip *t = (trip *)fetching;
    if (!t->state)
        t->state =
            files_read(t->world->hub->options.store, t->world->name, t->source_file, &t->fault);
}

static void finish_reading(task *fetching) {
    trip *t = (trip *)fetching;
    if (!t->state && !t->world->is_closed && !files_are_away(t->world->hub, &t->fault)) {
        health_note_damage(t->world->hub, t->world->name, &t->fault);
        fail(&t->fault, STATUS_INTERNAL, "the file of the save %s is missing or corrupt", t->name);
    }
    if (goes_on(t, t->state ? NULL : &t->fault))
        start_rerun(t, t->state->tick);
}

static bool start_loading(trip *t) {
    const save *found = saves_require(t->world, t->name, &t->fault);
    if (!found)
        return false;
    t->source_file = found->file;
    t->state = found->state ? checkpoint_share(found->state) : NULL;
    t->waiting = journal_copy(&found->waiting, 0, UINT64_MAX);
    t->fetching = (task){.run = read_save, .finish = finish_reading};
    hub_submit(t->world->hub, LANE_BLOBS, &t->fetching);
    return true;
}

static bool start_rewinding(trip *t) {
    const world *w = t->world;
    const mark *from = timeline_find(&w->timeline, t->tick);
    if (!from || t->tick > w->state.tick)
        return fail_at(&t->fault, PATH_KEY(NULL, "tick"),
                       "the world can go back to ticks %" PRIu64 " to %" PRIu64 ", not %" PRIu64,
                       w->base->tick, w->state.tick, t->tick);
    t->state = checkpoint_share(from->state);
    t->waiting = journal_copy(&w->journal, from->tick + 1, t->tick);
    start_rerun(t, t->tick);
    return true;
}

static bool forget_save(trip *t) {
    save *found = saves_require(t->world, t->name, &t->fault);
    if (!found)
        return false;
    t->tick = found->tick;
    saves_remove(t->world, found);
    return true;
}

// Returns whether the trip is under way. If not, it has been answered.
static bool start(trip *t) {
    world *w = t->world;
    t->epoch = w->epoch;
    // A retry may have come while the first was under way.
    const json_t *spent = t->key ? json_object_get(w->keys, t->key) : NULL;
    if (spent) {
        t->tick = (uint64_t)json_integer_value(json_array_get(spent, 1));
        fail(&t->fault, STATUS_CONFLICT, "the key was used for another command");
        retire(t,
               json_integer_value(json_array_get(spent, 0)) == t->fingerprint ? NULL : &t->fault);
        return false;
    }
    if (!check_world(t) || t->forgets) {
        retire(t, t->fault.status == STATUS_OK && forget_save(t) ? NULL : &t->fault);
        return false;
    }
    w->travel.holds_world = t->op == OP_LOAD || t->op == OP_REWIND;
    bool has_started = t->op == OP_LOAD     ? start_loading(t)
                       : t->op == OP_REWIND ? start_rewinding(t)
                                            : start_copying(t);
    if (!has_started)
        retire(t, &t->fault);
    return has_started;
}

// The line holds the world for as long as it is under way.
static void start_trips(world *w) {
    for (trip *t; (t = STAILQ_FIRST(&w->travel.trips));) {
        STAILQ_REMOVE_HEAD(&w->travel.trips, link);
        w->travel.count--;
        if (start(t))
            return;
    }
    w->travel.is_under_way = false;
    world_release(w);
}

void travel_request(world *w, const caller *who, const command *c, const char *key,
                    json_int_t fingerprint, reply_slot answer) {
    trip *t = allocate(1, sizeof *t);
    *t = (trip){
        .world = w,
        .op = c->op,
        .tick = (uint64_t)c->travel.tick,
        .forgets = c->travel.forget,
        .who = who ? memcpy(allocate(1, sizeof *who), who, sizeof *who) : NULL,
        .key = key ? memcpy(allocate(strlen(key) + 1, 1), key, strlen(key)) : NULL,
        .fingerprint = fingerprint,
        .answer = answer,
    };
    snprintf(t->name, sizeof t->name, "%s", c->travel.name ? c->travel.name : "");
    STAILQ_INSERT_TAIL(&w->travel.trips, t, link);
    w->travel.count++;
    if (w->travel.is_under_way)
        return;
    w->travel.is_under_way = true;
    world_hold(w);
    start_trips(w);
}
