#include "server/core/front/mirror.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/tree.h"
#include "server/core/audience.h"
#include "server/core/front/front_private.h"
#include "server/core/front/replica.h"
#include "server/core/peer_private.h"
#include "server/core/remote/card.h"

static const double retry_seconds = 0.5;
// A handover that is quicker than this is not worth a word.
static const double unnoticed_seconds = 0.5;
static const double longest_wait_for_hello_seconds = 5;
// So that one who comes and goes cannot have the node send its state without pause.
static const double linger_seconds = 2;

world *mirror_reach(hub *h, const caller *who, const char *name, fault *f) {
    const json_t *card = front_reach(h, who, name, f);
    world *w = card ? hub_find_world(h, name) : NULL;
    if (w || !card)
        return w;
    if (h->is_closing || h->front->outage.status != STATUS_OK) {
        front_fail_for_node(h, f);
        return NULL;
    }
    scene *sketch = scene_sketch(json_object_get(card, "sketch"), f);
    if (!sketch)
        return NULL;
    w = hub_insert_world(h, name, (last_numbers){0});
    w->state.finished = edition_create(sketch, NULL);
    w->origin = card_origin(card);
    w->mirror = allocate(1, sizeof *w->mirror);
    w->mirror->detached_time = hub_now(h);
    w->mirror->deserted_time = INFINITY;
    TAILQ_INIT(&w->mirror->requests);
    audience_wake(w);
    return w;
}

// The tap

bool mirror_is_served(const world *w) {
    return w->mirror->is_attached && trunk_is_answering(w->mirror->trunk);
}

json_t *mirror_address(const world *w, json_t *head) {
    json_object_set_new(head, "world", json_string(w->name));
    json_object_set_new(head, "tap", json_integer((json_int_t)w->mirror->tap));
    return head;
}

void mirror_tell(const world *w, json_t *head) {
    if (w->mirror->trunk)
        tether_send(&w->mirror->trunk->tether, (letter){.head = mirror_address(w, head)});
    else
        json_decref(head);
}

static json_t *describe_peer(const peer *p) {
    return json_pack("{s:I, s:o, s:b, s:s}", "connection", (json_int_t)p->connection, "caller",
                     letter_write_caller(&p->caller), "is_socket", peer_is_socket(p), "name",
                     p->name);
}

bool mirror_lacks_events(const world *w, const json_t *subscription) {
    return letter_real(subscription, "after") > (double)w->events.last_seq;
}

// Its `hello` waits for the node's welcome, which comes behind all the events that it can have had.
static bool is_ahead(const world *w, const peer *p) {
    return p->world && mirror_lacks_events(w, json_object_get(p->greeting, "subscribe"));
}

void mirror_introduce(const world *w, const peer *p) {
    mirror_tell(w, json_pack("{s:s, s:o, s:b}", "type", "join", "peer", describe_peer(p),
                             "wants_welcome", is_ahead(w, p)));
}

static void greet(peer *p) {
    if (!p->greeting)
        return;
    world *w = p->world;
    peer_greet(p);
    if (w->mirror->told.status != STATUS_OK)
        audience_tell_service(w, p, &w->mirror->told);
}

void mirror_note_join(peer *p) {
    world *w = p->world;
    mirror_introduce(w, p);
    if (w->mirror->is_loaded && !is_ahead(w, p))
        greet(p);
}

void mirror_note_leave(world *w, uint64_t connection) {
    mirror_tell(w, json_pack("{s:s, s:I}", "type", "leave", "connection", (json_int_t)connection));
}

static void ask_for_tap(world *w, trunk *t) {
    mirror *m = w->mirror;
    m->trunk = t;
    m->tap = ++w->hub->front->last_number;
    reception_open(w, t->tether.other_id);
    json_t *peers = json_array();
    FOR_EACH_PEER(p, w) {
        json_array_append_new(peers, describe_peer(p));
    }
    mirror_tell(w, json_pack("{s:s, s:I, s:I, s:I, s:o}", "type", "attach", "epoch",
                             (json_int_t)w->epoch, "tick", (json_int_t)w->state.tick, "seq",
                             (json_int_t)w->events.last_seq, "peers", peers));
}

void mirror_detach(world *w) {
    mirror *m = w->mirror;
    if (!m->trunk)
        return;
    mirror_tell(w, json_pack("{s:s}", "type", "detach"));
    reception_close(w);
    double now = hub_now(w->hub);
    if (m->is_attached)
        m->detached_time = now;
    m->retry_time = now + retry_seconds;
    m->trunk = NULL;
    m->is_attached = false;
}

void mirrors_lose_trunk(hub *h, const trunk *t) {
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        if (w->mirror->trunk != t)
            continue;
        mirror_detach(w);
        w->mirror->retry_time = -INFINITY;
        audience_wake(w);
    }
}

void mirror_close(world *w, const fault *reason) {
    mirror_detach(w);
    errands_refuse_waiting(w, reason);
    hub_remove_world(w->hub, w, reason);
}

// A node that can be heard says itself why the world has ended.
static bool close_if_deleted(world *w) {
    if (mirror_is_served(w) || card_find(w->hub->front->cluster, w->name))
        return false;
    mirror_close(w, &(fault){STATUS_NOT_FOUND, .message = "the world was deleted"});
    return true;
}

void mirror_note_card(world *w) {
    if (close_if_deleted(w))
        return;
    mirror *m = w->mirror;
    const char *owner = card_owner(w->hub->front->cluster, w->name);
    if (m->trunk && owner && strcmp(owner, m->trunk->tether.other_id) != 0)
        mirror_detach(w);
    m->retry_time = -INFINITY;
    audience_wake(w);
}

// Its service

static fault find_trouble(const world *w, double now) {
    const mirror *m = w->mirror;
    fault trouble = {0};
    if (mirror_is_served(w))
        return m->trunk->trouble;
    if (m->is_attached || m->told.status != STATUS_OK ||
        now >= m->detached_time + unnoticed_seconds)
        front_fail_for_node(w->hub, &trouble);
    return trouble;
}

static void tell_of_service(world *w, double now) {
    mirror *m = w->mirror;
    fault trouble = find_trouble(w, now);
    if (!m->is_loaded || trouble.status == m->told.status)
        return;
    m->told = trouble;
    audience_tell_service(w, NULL, &trouble);
}

// Its letters

static void take_state(world *w, const letter *l) {
    mirror *m = w->mirror;
    if (!replica_load(w, l)) {
        mirror_detach(w);
        return;
    }
    snprintf(m->backend, sizeof m->backend, "%s", letter_text(l->head, "backend"));
    m->is_attached = m->is_loaded = true;
    tell_of_service(w, hub_now(w->hub));
    FOR_EACH_PEER(p, w) {
        greet(p);
    }
}

// The newest come first, and a letter is mostly about one of those.
static peer *find_peer(const world *w, const letter *l) {
    uint64_t connection = tree_get_count(l->head, "connection");
    peer *p = LIST_FIRST(&w->peers);
    while (p && p->connection != connection)
        p = LIST_NEXT(p, link);
    return p;
}

static void take_welcome(world *w, const letter *l) {
    peer *p = find_peer(w, l);
    if (p)
        greet(p);
}

static void take_dismissal(world *w, const letter *l) {
    peer *p = find_peer(w, l);
    fault reason = letter_read_fault(json_object_get(l->head, "fault"));
    if (p && reason.status != STATUS_OK)
        peer_end(p, &reason);
}

static void take_ending(world *w, const letter *l) {
    fault reason = letter_read_fault(json_object_get(l->head, "fault"));
    if (reason.status == STATUS_NOT_FOUND)
        mirror_close(w, &reason);
    else
        mirror_detach(w);
}

static void take_news(world *w, const letter *l) {
    if (letter_is(l, "welcome"))
        take_welcome(w, l);
    else if (letter_is(l, "standing"))
        replica_take_standing(w, letter_map(l->head, "news"));
    else if (letter_is(l, "event"))
        replica_take_event(w, letter_map(l->head, "news"));
    else if (letter_is(l, "change") && !replica_take_change(w, l))
        mirror_detach(w);
}

void mirror_take_letter(world *w, const letter *l) {
    const mirror *m = w->mirror;
    if (!m->trunk || tree_get_count(l->head, "tap") != m->tap)
        return;
    if (letter_is(l, "state"))
        take_state(w, l);
    else if (letter_is(l, "dismiss"))
        take_dismissal(w, l);
    else if (letter_is(l, "ended"))
        take_ending(w, l);
    else if (m->is_attached)
        take_news(w, l);
}

// Time

// Another front may be able to serve them.
static void turn_away_ungreeted(world *w, double now) {
    if (mirror_is_served(w) || now < w->mirror->detached_time + longest_wait_for_hello_seconds)
        return;
    fault reason;
    front_fail_for_node(w->hub, &reason);
    FOR_EACH_PEER(p, w) {
        if (p->greeting)
            peer_end(p, &reason);
    }
}

static bool is_deserted(world *w, double now) {
    mirror *m = w->mirror;
    m->deserted_time = LIST_EMPTY(&w->peers) ? fmin(m->deserted_time, now) : INFINITY;
    return TAILQ_EMPTY(&m->requests) &&
           now >= m->deserted_time + (m->is_loaded ? linger_seconds : 0);
}

void mirror_tend(world *w, double now) {
    if (close_if_deleted(w))
        return;
    turn_away_ungreeted(w, now);
    if (!is_deserted(w, now))
        return;
    fault unheard;
    front_fail_for_node(w->hub, &unheard);
    mirror_close(w, &unheard);
}

void mirror_advance(world *w, double now, double *next) {
    mirror *m = w->mirror;
    if (!m->trunk && now >= m->retry_time) {
        trunk *t = trunk_find(w->hub, card_owner(w->hub->front->cluster, w->name));
        if (t)
            ask_for_tap(w, t);
    }
    errands_advance(w, now);
    tell_of_service(w, now);
    *next = fmin(*next, audience_advance(w, now));
}
