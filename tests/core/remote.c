#include "tests/core/remote.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double step_seconds = 0.002;

typedef enum parcel_kind {
    PARCEL_MESSAGE,
    PARCEL_PING, // A pong, on its way back.
    PARCEL_ACK,
} parcel_kind;

typedef struct travelling {
    STAILQ_ENTRY(travelling) link;
    double arrival;
    parcel_kind kind;
    message *message;
    json_int_t number; // A ping's serial, or an acknowledged tick.
} travelling;

typedef STAILQ_HEAD(way, travelling) way;

typedef struct reel {
    projector *projector;
    json_int_t tick;
} reel;

struct remote {
    remote_state state;
    client *client;
    way down;
    way up;
    double link_free_at;
    double decoder_free_at;
    double next_ack;
    json_int_t acknowledged;
    reel reels[MAX_FIELDS];
};

remote_state *remotes_add(remotes *group, const char *subscription, remote_options options) {
    assert_true(group->count < COUNT_OF(group->all));
    remote *v = group->all[group->count++] = allocate(1, sizeof *v);
    v->state = (remote_state){.options = options, .tick = -1};
    v->acknowledged = -1;
    v->client = rig_join(group->rig, &viewer, subscription);
    STAILQ_INIT(&v->down);
    STAILQ_INIT(&v->up);
    return &v->state;
}

static void post(remote *v, way *along, double departure, travelling sent) {
    travelling *added = allocate(1, sizeof *added);
    *added = sent;
    added->arrival = departure + v->state.options.round_trip_seconds / 2;
    STAILQ_INSERT_TAIL(along, added, link);
}

static travelling *arrive(way *along, double now) {
    travelling *first = STAILQ_FIRST(along);
    if (!first || first->arrival > now)
        return NULL;
    STAILQ_REMOVE_HEAD(along, link);
    return first;
}

static void send_down(remote *v, size_t bytes, travelling sent, double now) {
    double rate = v->state.options.bits_per_second;
    v->link_free_at = fmax(v->link_free_at, now) + (rate > 0 ? 8 * (double)bytes / rate : 0);
    v->state.tally.bytes += (double)bytes;
    post(v, &v->down, v->link_free_at, sent);
}

static bool has_room(const remote *v, double now) {
    const remote_options *o = &v->state.options;
    double held_bytes = (v->link_free_at - now) * o->bits_per_second / 8;
    return !o->is_stalled && (o->buffer_bytes == 0 || held_bytes < o->buffer_bytes);
}

// As a transport does, it looks only once it has been woken.
static void take_output(remote *v, double now) {
    peer *p = v->client->peer;
    if (v->client->wake_count == 0)
        return;
    while (peer_has_output(p) && has_room(v, now)) {
        ping asked;
        message *m;
        if (peer_take_ping(p, &asked))
            send_down(v, asked.padding_bytes,
                      (travelling){.kind = PARCEL_PING, .number = asked.serial}, now);
        else if ((m = peer_take(p)))
            send_down(v, m->size, (travelling){.message = m}, now);
    }
    v->client->wake_count = peer_has_output(p);
}

static void decode(remote *v, const json_t *frame, double now) {
    const scene *s = world_scene(rig_world(v->client->rig));
    const field *which = scene_find_field(s, json_string_value(at(frame, "field")), &(fault){0});
    reel *own = &v->reels[which - scene_fields(s, &(size_t){0})];
    own->projector = own->projector ? own->projector : projector_create();
    if (at(frame, "base"))
        assert_int_equal(number_at(frame, "base"), own->tick);
    own->tick = v->state.tick;
    const film_view *shown =
        projector_read(own->projector, v->client->last_data, v->client->last_data_size);
    assert_non_null(shown);
    v->state.picture = shown;
    v->decoder_free_at = fmax(v->decoder_free_at, now - step_seconds) +
                         v->state.options.decode_seconds_per_pixel * shown->width * shown->height;
}

static void show(remote *v, const json_t *frame, double now) {
    remote_state *s = &v->state;
    assert_true(json_integer_value(at(frame, "tick")) >= s->tick);
    s->tick = json_integer_value(at(frame, "tick"));
    s->tier = (int)json_integer_value(at(frame, "tier"));
    if (s->tally.frames == 0 || s->tier < s->tally.best_tier)
        s->tally.best_tier = s->tier;
    if (s->tier > s->tally.worst_tier)
        s->tally.worst_tier = s->tier;
    s->tally.frames++;
    s->tally.joins +=
        !at(frame, "base") && strcmp(json_string_value(at(frame, "field")), "dye") == 0;
    if (at(frame, "tier"))
        decode(v, frame, now);
}

static void receive(remote *v, double now) {
    travelling *t;
    while (v->decoder_free_at <= now && (t = arrive(&v->down, now))) {
        json_t *tree = t->message ? client_parse(v->client, t->message) : NULL;
        if (at(tree, "field"))
            show(v, tree, now);
        if (t->kind == PARCEL_PING && !v->state.options.ignores_pings)
            post(v, &v->up, now, *t);
        json_decref(tree);
        message_release(t->message);
        free(t);
    }
}

static void answer(remote *v, double now) {
    double rate = v->state.options.acks_per_second;
    if (rate > 0 && now >= v->next_ack && v->state.tick > v->acknowledged) {
        v->next_ack = now + 1 / rate;
        v->acknowledged = v->state.tick;
        post(v, &v->up, now, (travelling){.kind = PARCEL_ACK, .number = v->state.tick});
    }
    travelling *t;
    while ((t = arrive(&v->up, now))) {
        if (t->kind == PARCEL_PING)
            peer_receive_pong(v->client->peer, (uint32_t)t->number);
        else
            client_send(v->client, "{op: ack, tick: %lld}", t->number);
        free(t);
    }
}

static void note_lag(remote *v) {
    const world *w = rig_world(v->client->rig);
    double lag = ((double)w->state.tick - (double)v->state.tick) / world_scene(w)->tick_rate;
    v->state.tally.worst_lag_seconds = fmax(v->state.tally.worst_lag_seconds, lag);
}

void remotes_wait(remotes *group, double seconds) {
    rig *r = group->rig;
    for (long steps = lround(seconds / step_seconds); steps > 0; steps--) {
        rig_wait(r, step_seconds);
        for (size_t i = 0; i < group->count; i++) {
            take_output(group->all[i], r->now);
            receive(group->all[i], r->now);
            answer(group->all[i], r->now);
            note_lag(group->all[i]);
        }
    }
}

void remotes_zero_tallies(remotes *group) {
    for (size_t i = 0; i < group->count; i++)
        group->all[i]->state.tally = (remote_tally){0};
}

static void empty(way *along) {
    travelling *t;
    while ((t = arrive(along, INFINITY))) {
        message_release(t->message);
        free(t);
    }
}

void remotes_clear(remotes *group) {
    for (size_t i = 0; i < group->count; i++) {
        remote *v = group->all[i];
        empty(&v->down);
        empty(&v->up);
        for (size_t j = 0; j < MAX_FIELDS; j++)
            projector_destroy(v->reels[j].projector);
        free(v);
    }
    group->count = 0;
}
