#include "server/core/ops.h"

#include <stdlib.h>
#include <string.h>

#include "server/core/audience.h"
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

static edition *draft_of(transaction *t) {
    if (!t->draft)
        t->draft =
            t->has_reset ? edition_copy(t->world->base->origin) : state_draft(&t->world->state);
    return t->draft;
}

static const album *decoded_assets(const transaction *t) {
    return t->from->assets ? &t->from->assets->decoded : NULL;
}

// Takes the details.
static void announce(action *a, json_t *details) {
    json_object_set_new(details, "op", json_string(command_names[a->command.op]));
    a->changes = a->changes ? a->changes : json_array();
    json_array_append_new(a->changes, details);
}

// An asset may be megabytes, and everyone has it unless this command brought it.
static void leave_out(json_t *details, const char *key, const char *flag) {
    json_t *described = json_object_get(details, "object");
    if (!json_object_get(described, key))
        return;
    described = json_copy(described);
    json_object_del(described, key);
    json_object_set_new(details, "object", described);
    json_object_set_new(details, flag, json_true());
}

// Returns the details, which stay the action's.
static json_t *announce_object(action *a, const edition *e, const char *name) {
    json_t *details = json_pack("{s:s, s:O, s:s*}", "name", name, "object",
                                scene_description(e->scene, name), "owner", edition_owner(e, name));
    if (!assets_are_in(a->command.message)) {
        leave_out(details, image_asset.key, "keeps_image");
        leave_out(details, mesh_asset.key, "keeps_mesh");
    }
    announce(a, details);
    return details;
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
    announce(a, json_object());
    return reserve_stroke(t, f);
}

static void commit_clear(transaction *t, action *a) {
    (void)a;
    state_add_stroke(&t->world->state, &(stroke){.wipes = true});
}

// Edits

static bool stage_valve(transaction *t, action *a, fault *f) {
    const valve_args *args = &a->command.valve;
    const edition *before = transaction_edition(t);
    if (!scene_require(before->scene, args->name, f) ||
        !permit_valve(t->from->caller, before, args->name, f) ||
        !scene_set_opening(draft_of(t)->scene, args->name, args->opening, f))
        return false;
    announce_object(a, t->draft, args->name);
    return true;
}

static bool stage_put(transaction *t, action *a, fault *f) {
    const put_args *args = &a->command.put;
    const caller *who = t->from->caller;
    double cells = scene_most_solved_cells(transaction_edition(t)->scene);
    if (!permit_put(who, transaction_edition(t), args->name, f) ||
        !edition_put(draft_of(t), who, args->name, args->object, decoded_assets(t), f) ||
        !permit_object(who, t->draft->scene, NULL, scene_find(t->draft->scene, args->name), f) ||
        !permit_pipework(who, t->draft->scene, cells, f))
        return false;
    announce_object(a, t->draft, args->name);
    return true;
}

static bool stage_move(transaction *t, action *a, fault *f) {
    move_args *args = &a->command.move;
    const caller *who = t->from->caller;
    args->top_speed = permit_top_speed(who, transaction_edition(t)->scene);
    const object *found = scene_require(transaction_edition(t)->scene, args->name, f);
    if (!found || !permit_moving(who, transaction_edition(t), found, f))
        return false;
    object before = *found;
    if (!scene_move(draft_of(t)->scene, args, f) ||
        !permit_move(who, t->draft->scene, &before, scene_find(t->draft->scene, args->name), f))
        return false;
    json_t *details = announce_object(a, t->draft, args->name);
    json_object_set_new(details, "seconds", json_real(args->seconds));
    return true;
}

static bool set_object(transaction *t, action *a, fault *f) {
    const set_args *args = &a->command.set;
    const caller *who = t->from->caller;
    const object *found = scene_require(transaction_edition(t)->scene, args->name, f);
    if (!found || !permit_set(who, transaction_edition(t), args->name, f))
        return false;
    object before = *found;
    double cells = scene_most_solved_cells(transaction_edition(t)->scene);
    if (!edition_set(draft_of(t), who, args->name, args->values, decoded_assets(t), f) ||
        !permit_object(who, t->draft->scene, &before, scene_find(t->draft->scene, args->name), f) ||
        !permit_pipework(who, t->draft->scene, cells, f))
        return false;
    announce_object(a, t->draft, args->name);
    return true;
}

static bool set_section(transaction *t, const char *section, const json_t *values, json_t *details,
                        fault *f) {
    if (!values)
        return true;
    if (!scene_set_section(draft_of(t)->scene, section, values, f))
        return false;
    json_object_set(details, section, json_object_get(t->draft->scene->document, section));
    return true;
}

static bool set_maps(transaction *t, const json_t *maps, json_t *details, fault *f) {
    if (!maps)
        return true;
    json_object_set(details, "maps", (json_t *)maps);
    return scene_set_maps(draft_of(t)->scene, maps, decoded_assets(t), f);
}

static bool stage_set(transaction *t, action *a, fault *f) {
    const set_args *args = &a->command.set;
    if (args->name)
        return set_object(t, a, f);
    json_t *details = json_object();
    announce(a, details);
    return set_section(t, "params", args->params, details, f) &&
           set_section(t, "look", args->look, details, f) &&
           set_section(t, "play", args->play, details, f) && set_maps(t, args->maps, details, f);
}

static bool remove_object(transaction *t, action *a, const char *name, fault *f) {
    json_t *details = json_pack("{s:s}", "name", name);
    announce(a, details);
    // `name` may lie in the very object that goes.
    return edition_remove(draft_of(t), json_string_value(json_object_get(details, "name")), f);
}

// What refers to an object goes before it. The last pass fails on any that others still need.
static bool remove_owned(transaction *t, action *a, fault *f) {
    for (bool is_stuck = false;;) {
        size_t count_before = transaction_edition(t)->scene->object_count;
        for (size_t i = count_before; i-- > 0;) {
            const edition *e = transaction_edition(t);
            const object *o = &e->scene->objects[i];
            if (edition_is_owner(e, o->name, a->command.remove.owner) &&
                (is_stuck || !scene_find_user(e->scene, o)) && !remove_object(t, a, o->name, f))
                return false;
        }
        if (is_stuck)
            return true;
        is_stuck = transaction_edition(t)->scene->object_count == count_before;
    }
}

static bool stage_remove(transaction *t, action *a, fault *f) {
    const remove_args *args = &a->command.remove;
    const edition *before = transaction_edition(t);
    if (args->name && !scene_require(before->scene, args->name, f))
        return false;
    if (!permit_remove(t->from->caller, before, args, f))
        return false;
    if (args->name)
        return remove_object(t, a, args->name, f);
    return remove_owned(t, a, f);
}

// Time

static bool stage_pause(transaction *t, action *a, fault *f) {
    (void)f;
    bool is_paused = a->command.op == OP_PAUSE;
    if (is_paused != t->is_paused)
        announce(a, json_pack("{s:b}", "paused", is_paused));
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
    announce(a, report_new_scene(t->world->base->origin));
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
    announce(a, json_pack("{s:s, s:f}", "player", args->player, "seconds", args->seconds));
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
