#include "server/core/ops.h"

#include <stdlib.h>
#include <string.h>

#include "server/core/audience.h"
#include "server/core/edit_ops.h"
#include "server/core/hub_private.h"
#include "server/core/kicks.h"
#include "server/core/peer_private.h"
#include "server/core/permit.h"
#include "server/core/reads.h"
#include "server/core/report.h"

const edition *transaction_edition(const transaction *t) {
    if (t->draft)
        return t->draft;
    return t->has_reset ? t->world->base->origin : state_latest(&t->world->state);
}

bool transaction_check_running(const transaction *t, fault *f) {
    const fault *stopped = &t->world->stopped;
    return t->has_reset || stopped->status == STATUS_OK ||
           fail(f, STATUS_CONFLICT, "the world has stopped until it is reset: %s",
                stopped->message);
}

bool transaction_reserve_job(transaction *t, fault *f) {
    return world_check_backlog(t->world, ++t->job_count, f);
}

void action_announce(action *a, json_t *details) {
    json_object_set_new(details, "op", json_string(command_names[a->command.op]));
    a->changes = a->changes ? a->changes : json_array();
    json_array_append_new(a->changes, details);
}

// Strokes

static bool reserve_stroke(transaction *t, fault *f) {
    if (t->stroke_count == 0)
        t->stroke_room = t->has_reset ? SIM_MAX_STROKES : state_stroke_room(&t->world->state);
    return ++t->stroke_count <= t->stroke_room ||
           fail(f, STATUS_RESOURCE_EXHAUSTED,
                "a tick takes at most %d strokes, counting those still spread over `seconds`",
                SIM_MAX_STROKES);
}

static bool stage_stroke(transaction *t, action *a, fault *f) {
    return permit_stroke(t->from->caller, transaction_edition(t)->scene, &a->command.stroke, f) &&
           reserve_stroke(t, f);
}

static void commit_stroke(transaction *t, action *a) {
    const stroke_args *args = &a->command.stroke;
    stroke added = {.radius = args->radius, .pull = args->pull, .seconds = args->seconds};
    added.has_to = args->has_to;
    added.pours = a->command.op == OP_POUR;
    memcpy(added.at, args->at, sizeof added.at);
    memcpy(added.to, args->to, sizeof added.to);
    memcpy(added.velocity, args->velocity, sizeof added.velocity);
    memcpy(added.dye, args->dye, sizeof added.dye);
    state_add_stroke(&t->world->state, &added);
}

static bool stage_clear(transaction *t, action *a, fault *f) {
    action_announce(a, json_object());
    return reserve_stroke(t, f);
}

static void commit_clear(transaction *t, action *a) {
    (void)a;
    state_add_stroke(&t->world->state, &(stroke){.wipes = true});
}

// Time

static bool stage_pause(transaction *t, action *a, fault *f) {
    (void)f;
    bool is_paused = a->command.op == OP_PAUSE;
    if (is_paused != t->is_paused)
        action_announce(a, json_pack("{s:b}", "paused", is_paused));
    t->is_paused = is_paused;
    return true;
}

static void commit_pause(transaction *t, action *a) {
    t->world->pace.is_paused = a->command.op == OP_PAUSE;
}

static bool stage_step(transaction *t, action *a, fault *f) {
    (void)a;
    if (!t->is_paused)
        return fail(f, STATUS_CONFLICT, "pause the world before stepping it");
    return transaction_check_running(t, f) && transaction_reserve_job(t, f);
}

static void commit_step(transaction *t, action *a) {
    pace *p = &t->world->pace;
    pace_add_steps(p, (uint64_t)a->command.step.ticks, a->reply);
    a->tick += p->step_goal - p->dispatched - 1;
}

static bool stage_reset(transaction *t, action *a, fault *f) {
    if (!t->from->trigger && !transaction_reserve_job(t, f))
        return false;
    edition_destroy(t->draft);
    t->draft = NULL;
    t->has_reset = true;
    t->stroke_count = 0;
    action_announce(a, report_new_scene(t->world->base->origin));
    return true;
}

static void commit_reset(transaction *t, action *a) {
    if (!t->from->trigger) {
        fault reason;
        fail(&reason, STATUS_CONFLICT, "the world was reset before the ticks had run");
        pace_cancel_steps(&t->world->pace, &reason);
    }
    world_reset(t->world);
    a->tick = state_next_tick(&t->world->state);
}

// It can still fail after the commit, so no array could promise all or none.
static bool stage_travel(transaction *t, action *a, fault *f) {
    if (t->command_count > 1)
        return fail(f, STATUS_INVALID_ARGUMENT, "send %s by itself, and not in an array",
                    command_names[a->command.op]);
    return transaction_reserve_job(t, f);
}

// Looking

static bool stage_sample(transaction *t, action *a, fault *f) {
    (void)a;
    return transaction_reserve_job(t, f);
}

static void commit_sample(transaction *t, action *a) {
    read_samples(t->world, &a->command.sample, a->reply);
}

static bool check_socket(transaction *t, action *a, fault *f) {
    return t->from->peer || fail(f, STATUS_INVALID_ARGUMENT, "%s works only on a WebSocket",
                                 command_names[a->command.op]);
}

static bool stage_subscribe(transaction *t, action *a, fault *f) {
    return check_socket(t, a, f) &&
           view_check(transaction_edition(t)->scene, &a->command.subscribe, f);
}

static void commit_subscribe(transaction *t, action *a) {
    peer_subscribe(t->from->peer, &a->command.subscribe);
    a->tick = t->world->state.tick;
}

static void commit_ack(transaction *t, action *a) {
    peer_acknowledge(t->from->peer, (uint64_t)a->command.ack.tick);
    a->tick = t->world->state.tick;
}

static void commit_cursor(transaction *t, action *a) {
    const cursor_args *args = &a->command.cursor;
    const sender *from = t->from;
    world *w = t->world;
    a->tick = w->state.tick;
    if (from->peer && !from->peer->world)
        return;
    if (args->name && from->peer && from->caller->is_guest)
        snprintf(from->peer->name, sizeof from->peer->name, "%s", args->name);
    cursor_owner owner = {
        .connection = from->peer ? from->peer->connection : 0,
        .player = from->caller ? from->caller->player : "",
        .name = from->peer ? from->peer->name : "",
    };
    presence_move(&w->presence, owner, args->has_at ? args->at : NULL, hub_now(w->hub));
    audience_wake(w);
}

static bool stage_kick(transaction *t, action *a, fault *f) {
    (void)t;
    (void)f;
    const kick_args *args = &a->command.kick;
    action_announce(a, json_pack("{s:s, s:f}", "player", args->player, "seconds", args->seconds));
    return true;
}

static void commit_kick(transaction *t, action *a) {
    kicks_add(t->world, a->command.kick.player, a->command.kick.seconds);
}

const op_handler op_handlers[OP_COUNT] = {
    [OP_FORCE] = {.stage = stage_stroke, .commit = commit_stroke},
    [OP_DYE] = {.stage = stage_stroke, .commit = commit_stroke},
    [OP_POUR] = {.stage = stage_stroke, .commit = commit_stroke},
    [OP_VALVE] = {.stage = stage_valve},
    [OP_PUT] = {.stage = stage_put},
    [OP_REMOVE] = {.stage = stage_remove},
    [OP_MOVE] = {.stage = stage_move},
    [OP_SET] = {.stage = stage_set},
    [OP_PAUSE] = {.stage = stage_pause, .commit = commit_pause},
    [OP_RESUME] = {.stage = stage_pause, .commit = commit_pause},
    [OP_RESET] = {.stage = stage_reset, .commit = commit_reset},
    [OP_STEP] = {.stage = stage_step, .commit = commit_step, .replies_later = true},
    [OP_SAVE] = {.stage = stage_travel, .travels = true},
    [OP_LOAD] = {.stage = stage_travel, .travels = true},
    [OP_REWIND] = {.stage = stage_travel, .travels = true},
    [OP_FORK] = {.stage = stage_travel, .travels = true},
    [OP_SAMPLE] = {.stage = stage_sample, .commit = commit_sample, .replies_later = true},
    [OP_SUBSCRIBE] = {.stage = stage_subscribe, .commit = commit_subscribe},
    [OP_ACK] = {.stage = check_socket, .commit = commit_ack},
    [OP_CURSOR] = {.commit = commit_cursor},
    [OP_CLEAR] = {.stage = stage_clear, .commit = commit_clear},
    [OP_KICK] = {.stage = stage_kick, .commit = commit_kick},
};
