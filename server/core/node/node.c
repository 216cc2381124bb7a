#include "server/core/node/node_private.h"

#include <stdlib.h>

#include "server/core/digest.h"
#include "server/core/node/question.h"
#include "server/core/node/tap.h"

enum {
    FILE_NUMBER_BITS = 52
};

static void enlist(hub *h, cluster *c, examiner asked) {
    tenure *t = c->begin_tenure(c);
    node *own = h->node = allocate(1, sizeof *own);
    *own = (node){c, t, asked, .beats = cadence_start(BEATS_PER_SECOND)};
    upkeep_init(&own->upkeep);
    h->options.store = t->store;
    // No file may take the name of one that another tenure wrote, or may yet write.
    h->last_file = digest_text(0, t->id) >> (64 - FILE_NUMBER_BITS);
    c->listen(c, topic_of_member(t->id).text, true);
}

hub *node_create(const hub_options *options, cluster *c, examiner asked) {
    hub *h = hub_create(options);
    enlist(h, c, asked);
    return h;
}

hub *node_renew(hub *old) {
    hub *h = hub_create(&old->options);
    hub_set_hardware(h, &old->hardware);
    h->outage.stage = old->outage.stage == OUTAGE_LOST ? OUTAGE_LOST : OUTAGE_NONE;
    node ended = *old->node;
    hub_destroy(old);
    enlist(h, ended.cluster, ended.examiner);
    return h;
}

bool node_has_lost_lease(const hub *h) {
    return h->node->tenure->standing(h->node->tenure) == LEASE_LOST;
}

const char *node_id(const hub *h) {
    return h->node->tenure->id;
}

void node_destroy(hub *h) {
    node *own = h->node;
    while (!LIST_EMPTY(&own->branches))
        branch_cut(LIST_FIRST(&own->branches));
    claims_clear(h);
    upkeep_clear(&own->upkeep);
    own->cluster->listen(own->cluster, topic_of_member(own->tenure->id).text, false);
    own->cluster->end_tenure(own->cluster, own->tenure);
    free(own);
}

bool node_check_lease(const hub *h, fault *f) {
    tenure *t = h->node->tenure;
    return t->standing(t) == LEASE_HELD ||
           fail(f, STATUS_UNAVAILABLE, "the node cannot renew its lease in NATS");
}

// Its fronts

static void tell_all(hub *h, json_t *head) {
    branch *b;
    LIST_FOREACH(b, &h->node->branches, link) {
        tether_send(&b->tether, (letter){.head = json_copy(head)});
    }
    json_decref(head);
}

void node_announce_arrival(hub *h, const char *world_name) {
    tell_all(h, json_pack("{s:s, s:s}", "type", "arrival", "world", world_name));
}

void node_take_letter(hub *h, const letter *l) {
    branch *b = branch_take_letter(h, l);
    if (b && letter_is(l, "question"))
        question_take(b, l);
    else if (b && json_object_get(l->head, "tap"))
        tap_take_letter(b, l);
}

// One that is stopping hands its worlds over, which is no trouble of theirs.
static void note_trouble(hub *h) {
    fault trouble = {0};
    if (!h->is_closing)
        health_check_changes(h, &trouble);
    if (trouble.status == h->node->trouble.status)
        return;
    h->node->trouble = trouble;
    tell_all(h, branch_describe_trouble(&trouble));
}

void node_advance(hub *h, double now, double *next) {
    bool is_beat = tether_take_beat(&h->node->beats, now, next);
    if (is_beat) {
        branches_beat(h);
        claims_retry_releases(h);
    }
    note_trouble(h);
    upkeep_advance(h, is_beat, now);
}
