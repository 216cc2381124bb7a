#include "server/core/front/errands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/tree.h"
#include "server/core/front/front_private.h"
#include "server/core/front/mirror.h"
#include "server/core/peer_private.h"

enum {
    MOST_WAITING = 256 // Of one peer's, while there is no node to send them to.
};

typedef struct sent_request {
    errand errand;
    TAILQ_ENTRY(sent_request) link;
    world *world; // These two are held, the peer by the responder.
    peer *peer;
    json_t *request;
    responder responder;
    double deadline;
    bool has_subscription; // That counts once the node has let it through.
    bool is_let_through;
    // The front's own answer. Then the errand only finds its place among the peer's other replies.
    json_t *own_reply;
    fault own_failure;
} sent_request;

static size_t count_commands(const json_t *request) {
    return json_is_array(request) ? json_array_size(request) : 1;
}

static const json_t *command_at(const json_t *request, size_t index) {
    return json_is_array(request) ? json_array_get(request, index) : request;
}

static bool has_op(const json_t *sent, command_op op) {
    return strcmp(letter_text(sent, "op"), command_names[op]) == 0;
}

static size_t count_op(const json_t *request, command_op op) {
    size_t count = 0;
    for (size_t i = 0; i < count_commands(request); i++)
        count += has_op(command_at(request, i), op);
    return count;
}

// A client may come from a front that had heard more events than this one has yet.
static bool is_ahead(const world *w, const json_t *request) {
    for (size_t i = 0; i < count_commands(request); i++)
        if (mirror_lacks_events(w, command_at(request, i)))
            return true;
    return false;
}

static bool needs_node(const peer *p, const json_t *request) {
    size_t count = count_commands(request);
    if (count > GATE_MAX_COMMANDS)
        return false; // Its own gate refuses that.
    if (count_op(request, OP_SUBSCRIBE) + count_op(request, OP_ACK) < count)
        return true;
    // No subscription may overtake another.
    return p->greeting || p->relayed_subscriptions > 0 || is_ahead(p->world, request);
}

static void pass_own_gate(peer *p, const json_t *request, responder r) {
    gate_apply(p->world, &(sender){.caller = &p->caller, .peer = p, .is_live = true}, request, r);
}

// Ending

static void conclude(sent_request *s, const json_t *body, const fault *f) {
    TAILQ_REMOVE(&s->world->mirror->requests, s, link);
    s->peer->held_replies--;
    s->peer->relayed_subscriptions -= s->has_subscription;
    if (s->own_reply) {
        body = s->own_reply;
        f = &s->own_failure;
    }
    if (body)
        s->responder.respond(s->responder.context, body, f->status == STATUS_OK ? NULL : f);
    else
        reply_refuse_each(s->responder, s->request, f);
    json_decref(s->request);
    json_decref(s->own_reply);
    world_release(s->world);
    free(s);
}

static void give_up(errand *e, const fault *f) {
    conclude((sent_request *)e, NULL, f);
}

// The node has let them through with the others of their array. A guest's name is kept for the next
// node.
static void apply_own_part(sent_request *s) {
    if (s->is_let_through || s->own_reply)
        return;
    peer *p = s->peer;
    const json_t *request = s->request;
    p->relayed_subscriptions -= s->has_subscription;
    s->has_subscription = false;
    s->is_let_through = true;
    for (size_t i = 0; i < count_commands(request) && p->world; i++) {
        const json_t *sent = command_at(request, i);
        if (has_op(sent, OP_SUBSCRIBE) || has_op(sent, OP_ACK))
            pass_own_gate(p, sent, reply_ignorer());
        else if (has_op(sent, OP_CURSOR) && p->caller.is_guest && tree_get(sent, "name"))
            snprintf(p->name, sizeof p->name, "%s", letter_text(sent, "name"));
    }
}

// A node that is handing its worlds over has left the request untouched, for the next.
static void wait_again(sent_request *s, const letter *l) {
    s->world->mirror->has_waiting = true;
    if (tree_get_count(l->head, "tap") == s->world->mirror->tap)
        mirror_detach(s->world);
}

static void take_answer(errand *e, const letter *l) {
    sent_request *s = (sent_request *)e;
    if (e->trunk) { // The reply is still to come, as after a `step`.
        apply_own_part(s);
        return;
    }
    if (letter_flag(l->head, "elsewhere") && s->peer->world && !s->own_reply) {
        wait_again(s, l);
        return;
    }
    fault f = letter_read_fault(json_object_get(l->head, "fault"));
    const json_t *body = letter_map(l->head, "answer");
    if (body && f.status == STATUS_OK)
        apply_own_part(s);
    else if (f.status == STATUS_OK)
        front_fail_for_node(s->world->hub, &f);
    conclude(s, body, &f);
}

// Sending

// Before the tap has sent the state, a command's `change` would not come ahead of its reply.
static bool can_send(const world *w) {
    return mirror_is_served(w) && !w->hub->is_closing;
}

static void send_to_node(sent_request *s) {
    json_t *request =
        s->own_reply ? json_pack("{s:s, s:i, s:i}", "op", command_names[OP_ACK], "tick", 0, "id", 0)
                     : json_incref(s->request);
    json_t *head = json_pack("{s:s, s:I, s:o}", "type", "request", "connection",
                             (json_int_t)s->peer->connection, "request", request);
    fault f;
    if (!trunk_send_errand(s->world->mirror->trunk, &s->errand,
                           (letter){.head = mirror_address(s->world, head)}, &f))
        conclude(s, NULL, &f);
}

// It was sent before its socket closed, so it counts.
static void send_for_departed(sent_request *s) {
    world *w = s->world;
    uint64_t connection = s->peer->connection;
    mirror_introduce(w, s->peer);
    send_to_node(s);
    mirror_note_leave(w, connection);
}

static void keep_own_reply(void *context, const json_t *body, const fault *f) {
    sent_request *s = context;
    s->own_reply = json_incref((json_t *)body);
    s->own_failure = f ? *f : (fault){0};
}

static sent_request *add_request(peer *p, const json_t *request, responder r) {
    sent_request *s = allocate(1, sizeof *s);
    *s = (sent_request){
        .errand = {.take_answer = take_answer, .give_up = give_up},
        .world = p->world,
        .peer = p,
        .request = json_incref((json_t *)request),
        .responder = r,
        .deadline = hub_now(p->world->hub) + FRONT_PATIENCE_SECONDS,
    };
    world_hold(s->world);
    p->held_replies++;
    TAILQ_INSERT_TAIL(&s->world->mirror->requests, s, link);
    return s;
}

static void answer_here(peer *p, const json_t *request, responder r) {
    if (p->held_replies == 0 || !command_id(request) || !can_send(p->world)) {
        pass_own_gate(p, request, r);
        return;
    }
    sent_request *s = add_request(p, request, r);
    pass_own_gate(p, request, (responder){keep_own_reply, s});
    send_to_node(s);
}

static bool check_room(peer *p, const json_t *request, fault *f) {
    hub *h = p->world->hub;
    if (!can_send(p->world) && (h->is_closing || p->held_replies >= MOST_WAITING))
        return front_fail_for_node(h, f);
    size_t bytes = json_dumpb(request, NULL, 0, JSON_COMPACT | JSON_ENCODE_ANY);
    return quota_take_passage(h, &p->caller, count_commands(request), bytes, f);
}

void errands_receive(peer *p, const json_t *request, responder r) {
    world *w = p->world;
    fault f;
    if (!needs_node(p, request)) {
        answer_here(p, request, r);
    } else if (!check_room(p, request, &f)) {
        reply_refuse_each(r, request, &f);
    } else {
        sent_request *s = add_request(p, request, r);
        s->has_subscription = count_op(request, OP_SUBSCRIBE) > 0;
        p->relayed_subscriptions += s->has_subscription;
        if (can_send(w) && !w->mirror->has_waiting)
            send_to_node(s);
        else
            w->mirror->has_waiting = true;
    }
}

#define FOR_EACH_WAITING(s, w)                                                                     \
    for (sent_request * (s) = TAILQ_FIRST(&(w)->mirror->requests), *following;                     \
         (s) && (following = TAILQ_NEXT(s, link), true); (s) = following)                          \
        if (!(s)->errand.trunk)

static void send_waiting(world *w) {
    if (!w->mirror->has_waiting || !can_send(w))
        return;
    w->mirror->has_waiting = false;
    FOR_EACH_WAITING(s, w) {
        if (s->peer->world)
            send_to_node(s);
        else if (peer_ending(s->peer))
            conclude(s, NULL, peer_ending(s->peer));
        else
            send_for_departed(s);
    }
}

void errands_refuse_waiting(world *w, const fault *f) {
    FOR_EACH_WAITING(s, w) {
        conclude(s, NULL, f);
    }
}

void errands_advance(world *w, double now) {
    send_waiting(w);
    if (!w->mirror->has_waiting)
        return;
    FOR_EACH_WAITING(s, w) {
        if (now < s->deadline)
            return;
        fault f;
        front_fail_for_node(w->hub, &f);
        conclude(s, NULL, &f);
    }
}
