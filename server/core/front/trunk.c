#include "server/core/front/trunk.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/tree.h"
#include "server/core/front/front_private.h"
#include "server/core/front/mirror.h"
#include "server/core/remote/card.h"

enum {
    MOST_SILENT_BEATS = 6
};

// The least that a new world takes of a node's room.
static const double room_per_world = 1.0 / 256;

static trunk *find_any(const hub *h, const char *node_id) {
    trunk *t;
    LIST_FOREACH(t, &h->front->trunks, link) {
        if (strcmp(t->tether.other_id, node_id) == 0)
            return t;
    }
    return NULL;
}

bool trunk_is_answering(const trunk *t) {
    return !t->is_broken && t->tether.silent_beats <= MOST_SILENT_BEATS;
}

trunk *trunk_find(const hub *h, const char *node_id) {
    trunk *t = node_id && !h->is_closing ? find_any(h, node_id) : NULL;
    return t && trunk_is_answering(t) ? t : NULL;
}

static double room_of(const trunk *t) {
    if (t->trouble.status != STATUS_OK)
        return -1;
    return card_room(t->hub->front->cluster, t->tether.other_id) - t->placements * room_per_world;
}

trunk *trunk_find_roomiest(const hub *h) {
    trunk *best = NULL;
    trunk *t;
    LIST_FOREACH(t, &h->front->trunks, link) {
        if (!h->is_closing && trunk_is_answering(t) && (!best || room_of(t) > room_of(best)))
            best = t;
    }
    return best;
}

// Errands

static int compare_errands(const void *a, const void *b) {
    uint64_t first = ((const errand *)a)->number;
    uint64_t second = ((const errand *)b)->number;
    return (first > second) - (first < second);
}

bool trunk_send_errand(trunk *t, errand *e, letter l, fault *f) {
    e->number = ++t->hub->front->last_number;
    json_object_set_new(l.head, "errand", json_integer((json_int_t)e->number));
    if (!tether_try(&t->tether, l))
        return fail(f, STATUS_UNAVAILABLE, "the cluster is away or too slow; nothing was changed");
    e->trunk = t;
    TAILQ_INSERT_TAIL(&t->errands, e, link);
    CHECK(tsearch(e, &t->errands_by_number, compare_errands));
    return true;
}

static void settle(errand *e) {
    TAILQ_REMOVE(&e->trunk->errands, e, link);
    tdelete(e, &e->trunk->errands_by_number, compare_errands);
    e->trunk = NULL;
}

static void give_up_on_errands(trunk *t) {
    fault doubt;
    fail(&doubt, STATUS_UNAVAILABLE,
         "the world's node did not answer, so a change may or may not last; retry it with the same "
         "`key`");
    for (errand *e; (e = TAILQ_FIRST(&t->errands));) {
        settle(e);
        e->give_up(e, &doubt);
    }
}

static void take_answer(trunk *t, uint64_t number, const letter *l) {
    errand key = {.number = number};
    errand **found = tfind(&key, &t->errands_by_number, compare_errands);
    if (!found)
        return;
    errand *e = *found;
    if (!letter_flag(l->head, "has_more"))
        settle(e);
    e->take_answer(e, l);
}

static void take_done(trunk *t, const json_t *numbers) {
    letter success = {.head = json_pack("{s:{s:b}}", "answer", "ok", true)};
    for (size_t i = 0; i < json_array_size(numbers); i++)
        take_answer(t, (uint64_t)json_integer_value(json_array_get(numbers, i)), &success);
    json_decref(success.head);
}

// Its life

static void cut(trunk *t) {
    t->is_broken = true;
    mirrors_lose_trunk(t->hub, t);
    give_up_on_errands(t);
}

void trunk_destroy(trunk *t) {
    LIST_REMOVE(t, link);
    free(t);
}

static void open_trunk(hub *h, const char *node_id) {
    front *own = h->front;
    trunk *t = allocate(1, sizeof *t);
    t->hub = h;
    t->tether = (tether){own->cluster, own->id, .number = ++own->last_number};
    snprintf(t->tether.other_id, sizeof t->tether.other_id, "%s", node_id);
    TAILQ_INIT(&t->errands);
    LIST_INSERT_HEAD(&own->trunks, t, link);
    tether_beat(&t->tether);
}

bool trunk_take_letter(hub *h, const letter *l) {
    trunk *t = find_any(h, letter_text(l->head, "from"));
    if (!t || t->is_broken || t->tether.number != tree_get_count(l->head, "tether"))
        return false;
    if (!tether_accept(&t->tether, l)) {
        cut(t);
        return false;
    }
    if (letter_flag(l->head, "wants_receipt"))
        tether_send(&t->tether, (letter){.head = json_pack("{s:s, s:s}", "type", "receipt", "of",
                                                           letter_text(l->head, "type"))});
    if (letter_is(l, "answer"))
        take_answer(t, tree_get_count(l->head, "errand"), l);
    else if (letter_is(l, "done"))
        take_done(t, json_object_get(l->head, "errands"));
    else if (letter_is(l, "trouble"))
        t->trouble = letter_read_fault(json_object_get(l->head, "fault"));
    else
        return true;
    return false;
}

// A broken one waits for the beat, or a crowded NATS could break its successors without pause.
static void beat(trunk *t) {
    if (t->is_broken) {
        trunk_destroy(t);
        return;
    }
    tether_beat(&t->tether);
    if (!trunk_is_answering(t))
        give_up_on_errands(t);
}

void trunks_advance(hub *h, bool is_beat) {
    const json_t *nodes = h->front->cluster->nodes;
    size_t reached_count = 0;
    for (trunk *t = LIST_FIRST(&h->front->trunks), *following; t; t = following) {
        following = LIST_NEXT(t, link);
        if (!t->is_broken && !json_object_get(nodes, t->tether.other_id))
            cut(t);
        reached_count += !t->is_broken;
        if (is_beat)
            beat(t);
    }
    if (reached_count == json_object_size(nodes))
        return;
    const char *node_id;
    const json_t *entry;
    TREE_FOR_EACH(nodes, node_id, entry) {
        if (!find_any(h, node_id))
            open_trunk(h, node_id);
    }
}

bool trunks_await_answers(const hub *h) {
    const trunk *t;
    LIST_FOREACH(t, &h->front->trunks, link) {
        if (!TAILQ_EMPTY(&t->errands))
            return true;
    }
    return false;
}

void trunks_give_up(hub *h) {
    trunk *t;
    LIST_FOREACH(t, &h->front->trunks, link) {
        give_up_on_errands(t);
    }
}
