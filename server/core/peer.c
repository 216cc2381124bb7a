#include "server/core/peer_private.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/core/audience.h"
#include "server/core/front/mirror.h"
#include "server/core/hub_private.h"
#include "server/core/report.h"

bool peer_is_socket(const peer *p) {
    return p->encoding != ENCODING_EVENT_STREAM;
}

static void leave_world(peer *p) {
    world *w = p->world;
    if (!w)
        return;
    LIST_REMOVE(p, link);
    p->world = NULL;
    if (w->mirror)
        mirror_note_leave(w, p->connection);
    if (peer_is_socket(p))
        presence_leave(&w->presence, p->connection, p->caller.player);
    audience_wake(w);
}

void peer_release(peer *p) {
    if (--p->holds == 0)
        free(p);
}

void peer_end(peer *p, const fault *reason) {
    if (!p->world)
        return;
    leave_world(p);
    p->ending = *reason;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        outbox_replace(&p->outbox, slot, NULL);
    outbox_drop_frames(&p->outbox);
    p->wake(p->context);
}

double peer_check_expiry(peer *p, double utc) {
    double left = p->caller.expiry_utc > 0 ? p->caller.expiry_utc - utc : INFINITY;
    if (left > 0)
        return left;
    fault reason;
    fail(&reason, STATUS_UNAUTHENTICATED, "the token has expired");
    peer_end(p, &reason);
    return INFINITY;
}

void peer_send(peer *p, message *m) {
    if (!p->world)
        return;
    if (p->outbox.queued_bytes > p->world->hub->options.limits.queued_bytes) {
        fault reason;
        fail(&reason, STATUS_RESOURCE_EXHAUSTED,
             "too many messages are unread; reconnect with `after` to resume");
        outbox_clear(&p->outbox);
        peer_end(p, &reason);
        return;
    }
    bool was_empty = !peer_has_output(p);
    outbox_queue(&p->outbox, m);
    if (was_empty)
        p->wake(p->context);
}

void peer_send_newest(peer *p, int slot, message *m) {
    if (!p->world)
        return;
    bool was_empty = !peer_has_output(p);
    outbox_replace(&p->outbox, slot, m);
    if (was_empty)
        p->wake(p->context);
}

static void send_events_after(peer *p, uint64_t after) {
    world *w = p->world;
    json_t *gap = event_log_gap(&w->events, after);
    if (gap)
        audience_tell_gap(w, p, after, tree_get_count(gap, "next"));
    json_decref(gap);
    logged_event *event;
    STAILQ_FOREACH(event, &w->events.events, link) {
        if (event->seq > after)
            peer_send(p, parcel_message(&event->parcel, p->encoding));
    }
}

void peer_subscribe(peer *p, const subscribe_args *args) {
    if (!p->world)
        return;
    if (p->world->hub->node) {
        p->has_subscribed = true;
        return;
    }
    if (p->world->mirror)
        reception_freshen(p->world);
    if (peer_is_socket(p)) {
        view_subscribe(&p->view, world_scene(p->world), args);
        outbox_drop_frames(&p->outbox);
        p->outbox.max_message = (size_t)args->max_message;
        p->summaries = cadence_start(args->summary);
        outbox_replace(&p->outbox, SLOT_SUMMARY, NULL);
        audience_wake(p->world);
    }
    if (args->has_after)
        send_events_after(p, (uint64_t)args->after);
}

// To wake the audience at each viewer's every move would cost the square of its size.
static void attend(peer *p, void (*act)(peer *p, double now, double *next), double now) {
    bool was_waiting = view_awaits_encoding(&p->view);
    int tier = p->view.judge.tier;
    judge_phase phase = p->view.judge.phase;
    act(p, now, &p->world->audience_due);
    if ((!was_waiting && view_awaits_encoding(&p->view)) || p->view.judge.tier != tier ||
        (phase == JUDGE_DRAINING && p->view.judge.phase != phase))
        audience_wake(p->world);
}

void peer_acknowledge(peer *p, uint64_t tick) {
    if (!p->world || p->world->hub->node)
        return;
    double now = hub_now(p->world->hub);
    view_acknowledge(&p->view, tick, now);
    attend(p, view_review, now);
}

peer *peer_join(world *w, const peer_options *options, uint64_t connection) {
    static const caller operator_caller = {.role = ROLE_ADMIN};
    peer *p = allocate(1, sizeof *p);
    p->world = w;
    p->connection = connection;
    p->caller = options->caller ? *options->caller : operator_caller;
    p->encoding = options->format == WIRE_JSON ? ENCODING_JSON : ENCODING_MSGPACK;
    if (options->is_event_stream)
        p->encoding = ENCODING_EVENT_STREAM;
    p->wake = options->wake;
    p->context = options->context;
    p->holds = 1;
    intake_line_init(&p->intake);
    outbox_init(&p->outbox);
    LIST_INSERT_HEAD(&w->peers, p, link);
    audience_wake(w);
    if (peer_is_socket(p))
        presence_join(&w->presence);
    return p;
}

// Or NULL.
static message *write_first_message(const peer *p, const json_t *greeting) {
    if (json_is_true(json_object_get(greeting, "needs_place"))) {
        char place[32];
        int length =
            snprintf(place, sizeof place, "id: %" PRIu64 "\n\n", p->world->events.last_seq);
        return message_copy(place, (size_t)length, true);
    }
    if (!peer_is_socket(p))
        return NULL;
    const char *guest = json_string_value(json_object_get(greeting, "guest"));
    json_t *hello = report_hello(p->world, &p->caller, p->connection, guest);
    message *m = message_encode(hello, p->encoding);
    json_decref(hello);
    return m;
}

void peer_greet(peer *p) {
    json_t *greeting = p->greeting;
    if (!greeting)
        return;
    p->greeting = NULL;
    message *first = write_first_message(p, greeting);
    if (first)
        outbox_queue_first(&p->outbox, first);
    message_release(first);
    if (peer_has_output(p))
        p->wake(p->context);
    command subscription;
    CHECK(command_parse(json_object_get(greeting, "subscribe"), NULL, &subscription, &(fault){0}));
    peer_subscribe(p, &subscription.subscribe);
    json_decref(greeting);
}

peer *peer_attach(hub *h, const char *world_name, const peer_options *options, fault *f) {
    world *w = h->front ? mirror_reach(h, options->caller, world_name, f)
                        : hub_reach(h, options->caller, world_name, f);
    if (!w)
        return NULL;
    json_t *request =
        options->subscription ? json_copy((json_t *)options->subscription) : json_object();
    json_object_set_new(request, "op", json_string(command_names[OP_SUBSCRIBE]));

    peer *p = NULL;
    command first;
    if (command_parse(request, NULL, &first, f) &&
        view_check(world_scene(w), &first.subscribe, f)) {
        p = peer_join(w, options, ++h->last_connection);
        p->greeting = json_pack("{s:s*, s:b, s:O}", "guest", options->guest, "needs_place",
                                options->needs_place, "subscribe", request);
        (w->mirror ? mirror_note_join : peer_greet)(p);
    }
    json_decref(request);
    return p;
}

void peer_detach(peer *p) {
    if (!p)
        return;
    leave_world(p);
    outbox_clear(&p->outbox);
    json_decref(p->greeting);
    peer_release(p);
}

message *peer_take(peer *p) {
    bool is_frame;
    if (!p->world)
        return outbox_take(&p->outbox, &is_frame);
    double now = hub_now(p->world->hub);
    if (p->view.is_due && outbox_wants_frames(&p->outbox))
        attend(p, view_take_frames, now);
    message *m = outbox_take(&p->outbox, &is_frame);
    if (m)
        p->world->tally.sent_bytes += m->size;
    if (m && !is_frame)
        egress_count(&p->world->hub->egress, m->size, now);
    return m;
}

bool peer_take_ping(peer *p, ping *taken) {
    if (!p->world || !p->view.judge.owes_ping)
        return false;
    double now = hub_now(p->world->hub);
    *taken = judge_send_ping(&p->view.judge, now);
    egress_count(&p->world->hub->egress, taken->padding_bytes, now);
    attend(p, view_review, now);
    return true;
}

void peer_receive_pong(peer *p, uint32_t serial) {
    if (!p->world)
        return;
    double now = hub_now(p->world->hub);
    judge_note_pong(&p->view.judge, serial, now);
    attend(p, view_review, now);
}

bool peer_has_output(const peer *p) {
    if (peer_ending(p) || p->greeting)
        return peer_ending(p) != NULL;
    return !outbox_is_empty(&p->outbox) ||
           (p->world && (p->view.is_due || p->view.judge.owes_ping));
}

const fault *peer_ending(const peer *p) {
    return p->ending.status == STATUS_OK ? NULL : &p->ending;
}
