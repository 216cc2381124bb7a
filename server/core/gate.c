#include "server/core/gate.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text.h"
#include "server/core/audience.h"
#include "server/core/author.h"
#include "server/core/digest.h"
#include "server/core/durable/receipt.h"
#include "server/core/hub_private.h"
#include "server/core/memo.h"
#include "server/core/ops.h"
#include "server/core/peer_private.h"
#include "server/core/permit.h"
#include "server/core/report.h"

// Keys

typedef struct scoped_key {
    char text[CALLER_PLAYER_SIZE + COMMAND_MAX_KEY_LENGTH + 32];
} scoped_key;

static bool changes_world(const command *c) {
    const command_type *type = &command_types[c->op];
    return type->is_input || type->is_control || c->op == OP_STEP || c->op == OP_KICK ||
           op_handlers[c->op].travels;
}

static bool uses_key(const transaction *t, const command *c) {
    return c->key && changes_world(c) && !t->from->trigger;
}

// A named player has keys of their own, which no other can spend. Guests share those of their role,
// since one who retries may have come back on another connection, under another id.
static scoped_key scope_key(const transaction *t, const command *c) {
    const caller *who = t->from->caller;
    scoped_key key;
    if (who && !who->is_guest)
        snprintf(key.text, sizeof key.text, "%zu:%s%s", strlen(who->player), who->player, c->key);
    else
        snprintf(key.text, sizeof key.text, "%s:%s", role_name(who ? who->role : ROLE_ADMIN),
                 c->key);
    return key;
}

static json_int_t fingerprint(const command *c) {
    json_t *content = json_copy((json_t *)c->message);
    json_object_del(content, "id");
    uint64_t digest = digest_tree(0, content);
    json_decref(content);
    return (json_int_t)(digest >> 1);
}

// A key's record is [the command's fingerprint, the tick that it was answered with].
static bool stage_key(transaction *t, action *a, fault *f) {
    scoped_key key = scope_key(t, &a->command);
    json_int_t print = fingerprint(&a->command);
    json_t *record = json_object_get(t->world->keys, key.text);
    if (!record)
        record = json_object_get(t->keys, key.text);
    if (record) {
        a->is_retry = true;
        a->key_record = json_incref(record);
        return json_integer_value(json_array_get(record, 0)) == print ||
               fail(f, STATUS_CONFLICT, "the key %s was used for another command",
                    text_quote(a->command.key).text);
    }
    a->key_record = json_pack("[I, i]", print, 0);
    t->keys = t->keys ? t->keys : json_object();
    json_object_set(t->keys, key.text, a->key_record);
    return true;
}

void gate_remember_key(world *w, const char *key, json_t *record) {
    dossier_add_key(w, key, record);
    json_decref(memo_put(w->keys, GATE_KEPT_KEYS, key, record));
}

static void remember_key(transaction *t, action *a) {
    json_integer_set(json_array_get(a->key_record, 1), (json_int_t)a->tick);
    gate_remember_key(t->world, scope_key(t, &a->command).text, json_incref(a->key_record));
}

static void answer_retry(transaction *t, action *a) {
    pace *p = &t->world->pace;
    uint64_t tick = (uint64_t)json_integer_value(json_array_get(a->key_record, 1));
    if (a->command.op == OP_STEP && p->step_goal > p->finished && tick > t->world->state.tick)
        pace_add_steps(p, 0, a->reply);
    else
        reply_succeed(a->reply, tick, NULL);
}

// The two passes

static bool check_input(const transaction *t, fault *f) {
    bool needs_journal_room = !t->from->trigger && !t->has_reset;
    return transaction_check_running(t, f) &&
           (!needs_journal_room || timeline_check_journal(t->world, f));
}

static bool check_assets(const transaction *t, const command *c, fault *f) {
    const request_assets *assets = t->from->assets;
    if (assets_are_in(c->message) &&
        !permit_images(t->from->caller, transaction_edition(t)->scene, f))
        return false;
    if (!assets || assets->faulty_command != c->message)
        return true;
    *f = assets->fault;
    return false;
}

// A replay takes any name, since it delivers nothing.
static bool check_live(const transaction *t, const action *a, fault *f) {
    hub *h = t->world->hub;
    bool is_first = a->reply.index == 0;
    bool edits_object = a->command.op == OP_PUT || a->command.op == OP_SET;
    bool is_admin = !t->from->caller || t->from->caller->role == ROLE_ADMIN;
    return (!is_first || quota_check(h, t->from->caller, f)) &&
           (!edits_object || !is_admin || bulletins_check_webhooks(h, a->command.message, f));
}

static bool stage(transaction *t, action *a, const json_t *sent, fault *f) {
    const command *c = &a->command;
    if (!scene_read_command(transaction_edition(t)->scene, sent, NULL, &a->command, f) ||
        !permit_op(t->from->caller, t->world->name, transaction_edition(t)->scene, c, f) ||
        !check_assets(t, c, f) || (t->from->is_live && !check_live(t, a, f)))
        return false;
    if (changes_world(c) && !t->from->trigger && !health_check_changes(t->world->hub, f))
        return false;
    if (uses_key(t, c) && !stage_key(t, a, f))
        return false;
    if (a->is_retry)
        return c->op != OP_STEP || transaction_reserve_job(t, f);

    const op_handler *handler = &op_handlers[c->op];
    CHECK(!(t->from->trigger && handler->replies_later));
    if (command_types[c->op].is_input && !check_input(t, f))
        return false;
    return (!handler->stage || handler->stage(t, a, f)) && quota_stage(t, a, f);
}

static void set_out(transaction *t, action *a) {
    const command *c = &a->command;
    scoped_key key = c->key ? scope_key(t, c) : (scoped_key){0};
    travel_request(t->world, t->from->caller, c, c->key ? key.text : NULL, fingerprint(c),
                   a->reply);
}

static void commit(transaction *t, action *a) {
    t->has_changed |= changes_world(&a->command);
    t->needs_receipt |=
        a->key_record || (changes_world(&a->command) && !command_types[a->command.op].is_input);
    if (a->is_retry) {
        answer_retry(t, a);
        return;
    }
    if (op_handlers[a->command.op].travels) {
        set_out(t, a);
        return;
    }
    world *w = t->world;
    const sender *from = t->from;
    const op_handler *handler = &op_handlers[a->command.op];
    a->tick = state_next_tick(&w->state);
    if (command_types[a->command.op].is_input && !from->is_derived) {
        journal_append(&w->journal, a->tick, from->caller, &a->command);
        dossier_add_command(w);
    }
    if (command_types[a->command.op].is_input)
        w->input_version = w->field_version + 1;
    if (handler->commit)
        handler->commit(t, a);
    quota_commit(t, a);

    for (size_t i = 0; i < json_array_size(a->changes); i++) {
        json_t *details = json_incref(json_array_get(a->changes, i));
        audience_announce(w, report_change(w, from->caller, from->trigger, details));
        audience_note_summary(w);
    }
    if (a->key_record)
        remember_key(t, a);
    if (!handler->replies_later)
        reply_succeed(a->reply, a->tick, NULL);
}

static void apply_all(transaction *t, const json_t *request, size_t count, reply *answer) {
    action *actions = allocate(count, sizeof *actions);
    fault f;
    size_t staged = 0;
    for (; staged < count; staged++) {
        const json_t *sent = json_is_array(request) ? json_array_get(request, staged) : request;
        actions[staged].reply = (reply_slot){answer, staged};
        if (!stage(t, &actions[staged], sent, &f))
            break;
    }

    if (staged < count) {
        reply_fail_all(answer, staged, &f);
        edition_destroy(t->draft);
    } else {
        for (size_t i = 0; i < count; i++)
            commit(t, &actions[i]);
        if (t->draft)
            state_adopt(&t->world->state, t->draft);
        if (!t->from->trigger)
            pace_note_command(&t->world->pace, hub_now(t->world->hub));
    }

    for (size_t i = 0; i < count; i++) {
        json_decref(actions[i].changes);
        json_decref(actions[i].key_record);
    }
    json_decref(t->keys);
    free(actions);
}

static bool check_count(size_t count, fault *f) {
    if (count == 0)
        return fail(f, STATUS_INVALID_ARGUMENT, "an array of commands needs at least one");
    return count <= GATE_MAX_COMMANDS ||
           fail(f, STATUS_TOO_LARGE, "an array holds at most %d commands, and this has %zu",
                GATE_MAX_COMMANDS, count);
}

// A socket's other replies keep their place behind one that waits, unless the disk is holding it
// up. One that nobody will hear is not held, or all the strokes of a commit would be answered in
// one long turn of the loop, and ticks would be late.
static void hold_reply(const transaction *t, const json_t *request, reply *answer) {
    if (t->from->peer && !t->needs_receipt && !reply_has_failed(answer) && !reply_is_asked(request))
        return;
    hub *h = t->world->hub;
    size_t *held = t->from->peer ? &t->from->peer->held_replies : NULL;
    responder *r = reply_responder(answer);
    if (!t->has_changed && !(held && *held > 0 && clerk_check(h, &(fault){0})))
        return;
    *r = receipt_hold(h, t->has_changed ? t->world : NULL, held, *r);
}

void gate_apply(world *w, const sender *from, const json_t *request, responder r) {
    size_t count = json_is_array(request) ? json_array_size(request) : 1;
    fault f;
    if (!check_count(count, &f)) {
        reply_refuse(r, NULL, &f);
        return;
    }
    transaction t = {
        .world = w, .from = from, .command_count = count, .is_paused = w->pace.is_paused};
    reply *answer = reply_begin(request, r);
    apply_all(&t, request, count, answer);
    if (t.has_changed)
        dossier_touch(w);
    if (!from->trigger) {
        hold_reply(&t, request, answer);
        pace_answer_steps(&w->pace);
    }
    reply_end(answer);
}

// Triggers

static void keep_failure(void *context, const json_t *body, const fault *f) {
    (void)body;
    if (f)
        *(fault *)context = *f;
}

static void apply_then(world *w, const json_t *due, uint64_t epoch, const request_assets *assets) {
    caller author;
    sender from = {
        .caller = author_read(json_object_get(due, "author"), &author),
        .trigger = json_string_value(json_object_get(due, "trigger")),
        .assets = assets,
    };
    const json_t *commands = json_object_get(due, "then");
    for (size_t i = 0; i < json_array_size(commands); i++) {
        // After a `reset`, the new epoch's base knows nothing of the trigger that fired.
        from.is_derived = w->epoch == epoch;
        fault f = {0};
        gate_apply(w, &from, json_array_get(commands, i), (responder){keep_failure, &f});
        if (f.status == STATUS_OK)
            continue;
        fail(&f, f.status, "then[%zu]: %s", i, f.message);
        uint64_t tick = state_next_tick(&w->state);
        dossier_add_event(w, report_failure_event(w, tick, from.trigger, &f));
    }
}

void gate_apply_triggers(world *w) {
    json_t *due = state_due_commands(&w->state);
    uint64_t epoch = w->epoch;
    // The triggers' own scene has their assets, even if they have been removed since.
    request_assets assets = {.decoded = album_copy(&w->state.finished->scene->album)};
    for (size_t i = 0; i < json_array_size(due); i++)
        apply_then(w, json_array_get(due, i), epoch, &assets);
    album_clear(&assets.decoded);
    json_decref(due);
}
