#include "server/core/front/front_private.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/tree.h"
#include "server/core/digest.h"
#include "server/core/front/inquiry.h"
#include "server/core/front/mirror.h"
#include "server/core/front/reception.h"
#include "server/core/kicks.h"
#include "server/core/remote/card.h"

enum {
    CONNECTION_BITS = 52 // JavaScript's numbers hold them.
};

// For replies that are on their way when it is told to stop.
static const double closing_seconds = 1;

hub *front_create(const hub_options *options, cluster *c, const char *id) {
    hub *h = hub_create(options);
    front *own = h->front = allocate(1, sizeof *own);
    own->cluster = c;
    snprintf(own->id, sizeof own->id, "%s", id);
    own->beats = cadence_start(BEATS_PER_SECOND);
    own->closing_time = INFINITY;
    TAILQ_INIT(&own->waiting_inquiries);
    // A world's presence has the connections of every front.
    h->last_connection = digest_text(0, id) >> (64 - CONNECTION_BITS);
    c->listen(c, topic_of_member(id).text, true);
    return h;
}

bool hub_is_front(const hub *h) {
    return h->front != NULL;
}

void front_destroy(front *own) {
    while (own && !LIST_EMPTY(&own->trunks))
        trunk_destroy(LIST_FIRST(&own->trunks));
    free(own);
}

// The directory

const json_t *front_reach(const hub *h, const caller *who, const char *name, fault *f) {
    if (!caller_check_role(who, name, ROLE_VIEW, f))
        return NULL;
    const json_t *card = card_find(h->front->cluster, name);
    if (card)
        return kicks_check(json_object_get(card, "kicks"), who, hub_utc(h), f) ? card : NULL;
    // While it is cut off, it cannot know that there is none.
    if (h->front->outage.status != STATUS_OK)
        *f = h->front->outage;
    else
        hub_fail_for_world(name, f);
    return NULL;
}

// A mirror with a tap hears of a replacement before the directory does.
world_origin front_origin(const hub *h, const char *name) {
    const world *w = hub_find_world(h, name);
    return w && w->mirror->is_attached ? w->origin
                                       : card_origin(card_find(h->front->cluster, name));
}

bool front_has_demo(const hub *h) {
    const char *name;
    const json_t *entry;
    TREE_FOR_EACH(h->front->cluster->worlds, name, entry) {
        if (card_origin(tree_get(entry, "card")) == ORIGIN_DEMO)
            return true;
    }
    return false;
}

json_t *front_list_kinds(const hub *h) {
    json_t *kinds = json_object();
    const char *name;
    const json_t *entry;
    TREE_FOR_EACH(h->front->cluster->worlds, name, entry) {
        const json_t *sketch = tree_get(tree_get(entry, "card"), "sketch");
        if (sketch)
            json_object_set(kinds, name, json_object_get(sketch, "kind"));
    }
    return kinds;
}

json_t *front_list_nodes(const hub *h) {
    const cluster *c = h->front->cluster;
    json_t *nodes = json_array();
    json_t *names_by_node = json_object();
    const char *key;
    const json_t *entry;
    TREE_FOR_EACH(c->nodes, key, entry) {
        json_t *names = json_array();
        json_object_set(names_by_node, key, names);
        json_array_append_new(nodes, json_pack("{s:s, s:f, s:o}", "id", key, "room",
                                               card_room(c, key), "worlds", names));
    }
    TREE_FOR_EACH(c->worlds, key, entry) {
        if (tree_get(entry, "card") && card_owner(c, key))
            json_array_append_new(json_object_get(names_by_node, card_owner(c, key)),
                                  json_string(key));
    }
    json_decref(names_by_node);
    return nodes;
}

bool front_fail_for_node(const hub *h, fault *f) {
    if (h->is_closing)
        return hub_fail_for_stopping(f);
    if (h->front->outage.status != STATUS_OK)
        return fail(f, STATUS_UNAVAILABLE, "%s", h->front->outage.message);
    if (json_object_size(h->front->cluster->nodes) == 0)
        return fail(f, STATUS_UNAVAILABLE, "the cluster has no node to run worlds");
    return fail(f, STATUS_UNAVAILABLE, "the world is waiting for a node to take it over");
}

// What comes in

void front_note_world(hub *h, const char *world_name) {
    world *w = hub_find_world(h, world_name);
    if (w)
        mirror_note_card(w);
    inquiries_note_world(h, world_name);
}

void front_take_event(hub *h, uint64_t position, const json_t *event) {
    bulletins_take_from_cluster(h, position, event);
}

void front_take_letter(hub *h, const letter *l) {
    const char *world_name = letter_text(l->head, "world");
    world *w = hub_find_world(h, world_name);
    if (!json_object_get(l->head, "tether")) {
        if (w)
            reception_take_letter(w, l);
        return;
    }
    if (!trunk_take_letter(h, l))
        return;
    if (letter_is(l, "arrival"))
        front_note_world(h, world_name);
    else if (w)
        mirror_take_letter(w, l);
}

// Time

static void note_outage(hub *h) {
    front *own = h->front;
    if (own->cluster->check(own->cluster, &own->outage))
        own->outage = (fault){0};
}

static void wind_down(hub *h, double now, double *next) {
    front *own = h->front;
    own->closing_time = fmin(own->closing_time, now + closing_seconds);
    if (now < own->closing_time && trunks_await_answers(h)) {
        *next = fmin(*next, own->closing_time);
        return;
    }
    fault reason;
    hub_fail_for_stopping(&reason);
    trunks_give_up(h);
    while (!TAILQ_EMPTY(&h->worlds))
        mirror_close(TAILQ_FIRST(&h->worlds), &reason);
}

static void tend_mirrors(hub *h, double now) {
    for (world *w = TAILQ_FIRST(&h->worlds), *following; w; w = following) {
        following = TAILQ_NEXT(w, link);
        mirror_tend(w, now);
    }
}

double front_advance(hub *h) {
    double now = hub_now(h);
    double next = INFINITY;
    note_outage(h);
    bool is_beat = tether_take_beat(&h->front->beats, now, &next);
    trunks_advance(h, is_beat);
    if (is_beat)
        tend_mirrors(h, now);
    world *w;
    TAILQ_FOREACH(w, &h->worlds, link) {
        if (is_beat || now >= w->audience_due || w->mirror->has_waiting)
            mirror_advance(w, now, &next);
        else
            next = fmin(next, w->audience_due);
    }
    if (h->is_closing)
        wind_down(h, now, &next);
    inquiries_advance(h, now);
    return next;
}
