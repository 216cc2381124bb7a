#include "tests/core/simulation/actor.h"

#include <math.h>
#include <string.h>

#include "server/core/peer_private.h"

static bool is_at(const json_t *tree, const char *path, const char *text) {
    const char *found = json_string_value(at(tree, path));
    return found && strcmp(found, text) == 0;
}

static void send_once(actor *a, json_t *request) {
    peer_receive(a->link.peer, request);
    json_decref(request);
}

// Connecting

static void wake(void *context) {
    ((actor *)context)->is_woken = true;
}

static void connect(actor *a) {
    rig *r = a->link.rig = a->weather->rig;
    json_t *subscription = json_pack("{s:I, s:i}", "after", (json_int_t)a->seq, "summary", 2);
    if (a->codec)
        json_object_update_new(subscription, json_pack("{s:s, s:[s, s]}", "codec", a->codec,
                                                       "fields", "dye", "velocity"));
    peer_options options = {a->who, .subscription = subscription, .wake = wake, .context = a};
    options.format = WIRE_JSON;
    a->link.peer = peer_attach(r->hub, "w", &options, &(fault){0});
    json_decref(subscription);
}

void actor_disconnect(actor *a) {
    client_leave(&a->link);
    json_decref(a->frame);
    json_decref(a->ticks_of_field);
    a->frame = a->ticks_of_field = NULL;
    a->is_woken = false;
    for (size_t i = 0; i < ACTOR_MAX_ERRANDS; i++)
        a->errands[i].is_sent = false;
}

// Reading

static void take_reply(actor *a, const json_t *answer) {
    errand *e = a->errands;
    while (e < a->errands + ACTOR_MAX_ERRANDS &&
           !json_equal(at(e->request, "id"), at(answer, "id")))
        e++;
    if (e == a->errands + ACTOR_MAX_ERRANDS || !e->is_sent)
        fail_msg("nothing waits for the reply %s", json_dumps(answer, 0));
    e->is_sent = false;
    if (json_is_true(at(answer, "ok"))) {
        chronicle_check_success(a->chronicle, answer);
        a->acknowledged_count++;
    } else if (is_at(answer, "error.code", "unavailable") ||
               is_at(answer, "error.code", "resource_exhausted")) {
        return;
    } else if (a->who->role != ROLE_ADMIN || is_at(answer, "error.code", "internal")) {
        fail_msg("%s", json_dumps(answer, 0));
    }
    e->request = NULL;
}

static void take_frame(actor *a, json_t *frame) {
    if (!a->frame || !json_equal(at(a->frame, "epoch"), at(frame, "epoch"))) {
        assert_true(!a->frame || number_at(a->frame, "epoch") < number_at(frame, "epoch"));
        json_decref(a->ticks_of_field);
        a->ticks_of_field = json_object();
    }
    const char *field_name = json_string_value(at(frame, "field"));
    const json_t *last_tick = json_object_get(a->ticks_of_field, field_name);
    assert_true(json_number_value(last_tick) <= number_at(frame, "tick"));
    if (at(frame, "base") && !json_equal(at(frame, "base"), last_tick))
        fail_msg("%s does not follow tick %g", json_dumps(frame, 0), json_number_value(last_tick));
    json_object_set(a->ticks_of_field, field_name, at(frame, "tick"));
    json_decref(a->frame);
    a->frame = json_incref(frame);
    a->frame_count++;
}

static void take_message(actor *a, json_t *heard) {
    if (is_at(heard, "type", "event")) {
        assert_int_equal(number_at(heard, "seq"), ++a->seq);
        chronicle_check_event(a->chronicle, heard);
    } else if (is_at(heard, "type", "gap")) {
        assert_int_equal(number_at(heard, "after"), a->seq);
        assert_true(number_at(heard, "next") > a->seq + 1);
        a->seq = (uint64_t)number_at(heard, "next") - 1;
        assert_true(a->seq <= json_array_size(a->chronicle->events));
        a->gap_count++;
    } else if (is_at(heard, "type", "hello")) {
        assert_true(number_at(heard, "seq") <= json_array_size(a->chronicle->events));
    } else if (is_at(heard, "type", "frame")) {
        take_frame(a, heard);
    } else if (!at(heard, "type") && at(heard, "id")) {
        take_reply(a, heard);
    }
}

// As a transport does, it looks only when it has been woken.
static void read_some(actor *a) {
    peer *p = a->link.peer;
    for (size_t room = 1 + weather_pick(a->weather, 16); room > 0 && peer_has_output(p); room--) {
        ping asked;
        if (peer_take_ping(p, &asked)) {
            peer_receive_pong(p, asked.serial);
            continue;
        }
        message *m = peer_take(p);
        if (!m && peer_ending(p)) {
            actor_disconnect(a);
            return;
        }
        json_t *heard = m ? client_parse(&a->link, m) : NULL;
        take_message(a, heard);
        json_decref(heard);
        message_release(m);
    }
    a->is_woken = peer_has_output(p);
}

// Sending

static json_t *draw_control(actor *a) {
    const era *now = &a->chronicle->eras[a->chronicle->epoch];
    uint64_t back = weather_pick(a->weather, 12);
    json_int_t tick = (json_int_t)(now->last_tick > back ? now->last_tick - back : 0);
    switch (weather_pick(a->weather, 11)) {
    case 0:
        return json_pack("{s:s}", "op", "pause");
    case 1:
        return json_pack("{s:s, s:i}", "op", "step", "ticks", 1 + (int)back);
    case 2:
    case 3:
        return json_pack("{s:s, s:s}", "op", "save", "name", "s");
    case 4:
        return json_pack("{s:s, s:s}", "op", "load", "name", "s");
    case 5:
    case 6:
        return json_pack("{s:s, s:I}", "op", "rewind", "tick", tick);
    case 7:
        return json_pack("{s:s, s:s}", "op", "fork", "world", "twin");
    case 8:
        return json_pack("{s:s}", "op", "reset");
    default:
        return json_pack("{s:s}", "op", "resume");
    }
}

static void run_errand(actor *a, bool is_restless) {
    weather *w = a->weather;
    bool is_admin = a->who->role == ROLE_ADMIN;
    errand *e = &a->errands[is_admin ? 0 : weather_pick(w, ACTOR_MAX_ERRANDS)];
    if (!e->request && is_restless && is_admin && weather_chance(w, 0.15))
        e->request = chronicle_add_command(a->chronicle, a->who, draw_control(a));
    if (!e->request && is_restless && a->who->role == ROLE_PLAY) {
        bool is_stroke = weather_chance(w, 0.5);
        e->request = chronicle_add_input(a->chronicle, a->who, is_stroke, weather_draw(w));
    }
    if (!e->request || e->is_sent)
        return;
    e->is_sent = true;
    peer_receive(a->link.peer, e->request);
}

void actor_act(actor *a, bool is_restless) {
    weather *w = a->weather;
    rig *r = w->rig;
    if (a->link.peer) {
        const size_t largest_message = 4096;
        assert_true(a->link.peer->outbox.queued_bytes <=
                    r->hub->options.limits.queued_bytes + largest_message);
    }
    if (is_restless && r->now < a->stalled_until)
        return;
    if (!a->link.peer) {
        connect(a);
    } else if (is_restless && weather_chance(w, 0.006)) {
        if (weather_chance(w, 0.5))
            actor_disconnect(a);
        a->stalled_until = r->now + 8 * pow(weather_draw(w), 6);
    } else if (weather_chance(w, 0.25)) {
        run_errand(a, is_restless);
    } else if (a->frame && weather_chance(w, 0.15)) {
        send_once(a, json_pack("{s:s, s:O}", "op", "ack", "tick", at(a->frame, "tick")));
    } else if (a->is_woken) {
        read_some(a);
    }
}

void actor_check_caught_up(const actor *a) {
    for (size_t i = 0; i < ACTOR_MAX_ERRANDS; i++)
        if (a->errands[i].request)
            fail_msg("%s has no answer", json_dumps(a->errands[i].request, 0));
    assert_int_equal(a->seq, json_array_size(a->chronicle->events));
    // One loses its fields when the world becomes another kind.
    if (!a->link.peer->view.fields)
        return;
    assert_int_equal(number_at(a->frame, "epoch"), a->chronicle->epoch);
    if (strcmp(a->codec, "plain") == 0)
        assert_int_equal(number_at(a->frame, "tick"), rig_world(a->link.rig)->state.tick);
}
