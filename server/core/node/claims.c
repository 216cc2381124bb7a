#include "server/core/node/claims.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/durable/dormant.h"
#include "server/core/durable/files.h"
#include "server/core/durable/notes.h"
#include "server/core/durable/revival.h"
#include "server/core/node/node_private.h"

typedef enum claim_stage {
    CLAIM_TAKING,
    CLAIM_HELD,
    CLAIM_SETTLING, // Nothing holds it, and it waits for what has been written under it.
    CLAIM_RELEASING,
    CLAIM_STUCK, // Releasing it failed, so it may or may not still be the node's.
} claim_stage;

typedef struct claimant {
    STAILQ_ENTRY(claimant) link;
    claim_taken *done;
    void *context;
} claimant;

typedef struct claim {
    task task;
    waiter waiter;
    LIST_ENTRY(claim) link;
    hub *hub;
    char name[SCENE_NAME_SIZE];
    claim_stage stage;
    size_t holds;
    bool was_held_again; // While it was settling.
    STAILQ_HEAD(, claimant) claimants;

    stored_notes notes;
    json_t *blobs;
    fault fault;
} claim;

static claim *find(const hub *h, const char *name) {
    claim *c;
    LIST_FOREACH(c, &h->node->claims, link) {
        if (strcmp(c->name, name) == 0)
            return c;
    }
    return NULL;
}

static void destroy(claim *c) {
    LIST_REMOVE(c, link);
    free(c);
}

static void go_to(claim *c, lane where, void (*run)(task *t), void (*finish)(task *t)) {
    c->task = (task){.run = run, .finish = finish};
    hub_submit(c->hub, where, &c->task);
}

// Gives each a hold, unless there is a fault. One who asks from within a call is not among them.
static void call_claimants(claim *c, const fault *f) {
    STAILQ_HEAD(, claimant) all = STAILQ_HEAD_INITIALIZER(all);
    STAILQ_CONCAT(&all, &c->claimants);
    for (claimant *first; (first = STAILQ_FIRST(&all));) {
        STAILQ_REMOVE_HEAD(&all, link);
        c->holds += f == NULL;
        first->done(first->context, f);
        free(first);
    }
}

static void start_taking(claim *c);
static void start_settling(claim *c);

// Letting go

static void run_release(task *t) {
    claim *c = (claim *)t;
    tenure *own = c->hub->node->tenure;
    c->fault = (fault){0};
    own->release(own, c->name, &c->fault);
}

static void finish_release(task *t) {
    claim *c = (claim *)t;
    hub *h = c->hub;
    h->holds--;
    if (c->fault.status != STATUS_OK) {
        fault failure = c->fault;
        c->stage = CLAIM_STUCK;
        call_claimants(c, &failure);
        return;
    }
    json_object_del(h->dormant, c->name);
    departures_forget(h, c->name);
    if (STAILQ_EMPTY(&c->claimants))
        destroy(c);
    else
        start_taking(c);
}

static void start_releasing(claim *c) {
    c->stage = CLAIM_RELEASING;
    c->hub->holds++;
    go_to(c, LANE_CLAIMS, run_release, finish_release);
}

void claims_retry_releases(hub *h) {
    claim *c;
    LIST_FOREACH(c, &h->node->claims, link) {
        if (c->stage == CLAIM_STUCK && !h->is_closing)
            start_releasing(c);
    }
}

static void finish_settling(task *t) {
    claim *c = (claim *)t;
    c->hub->holds--;
    c->stage = CLAIM_HELD;
    if (c->was_held_again || c->hub->is_closing)
        start_settling(c);
    else
        start_releasing(c);
}

static void do_nothing(task *t) {
    (void)t;
}

// Its files are erased after that commit, and this comes behind them.
static void follow_commit(waiter *self, const fault *f) {
    (void)f;
    claim *c = (claim *)((char *)self - offsetof(claim, waiter));
    go_to(c, LANE_BLOBS, do_nothing, finish_settling);
}

// The end of a tenure lets go of all at once.
static void start_settling(claim *c) {
    if (c->holds > 0 || c->stage != CLAIM_HELD || c->hub->is_closing)
        return;
    c->stage = CLAIM_SETTLING;
    c->was_held_again = false;
    c->hub->holds++;
    c->waiter = (waiter){.release = follow_commit};
    clerk_await(c->hub, &c->waiter);
}

void claims_hold(hub *h, const char *name) {
    claim *c = h->node ? find(h, name) : NULL;
    if (!c)
        return;
    c->holds++;
    c->was_held_again = true;
}

void claims_drop(hub *h, const char *name) {
    claim *c = h->node ? find(h, name) : NULL;
    if (!c)
        return;
    c->holds--;
    start_settling(c);
}

// Taking

static void grant(claim *c) {
    c->stage = CLAIM_HELD;
    c->holds++;
    call_claimants(c, NULL);
    claims_drop(c->hub, c->name);
}

static void refuse(claim *c) {
    LIST_REMOVE(c, link);
    call_claimants(c, &c->fault);
    free(c);
}

static void finish_revival(void *context, const fault *f) {
    claim *c = context;
    if (!f)
        node_announce_arrival(c->hub, c->name);
    else if (!c->hub->is_closing)
        hub_log(c->hub, LOG_ERROR, "world %s cannot be restored here: %s", c->name, f->message);
    c->hub->holds--;
    grant(c);
}

// One that no note refers to was being written or erased when an earlier owner ended.
static void sweep_files(claim *c) {
    json_t *named = json_object();
    dormant_list_files(c->hub, named);
    for (size_t i = 0; i < json_array_size(c->blobs); i++) {
        const char *blob = json_string_value(json_array_get(c->blobs, i));
        if (!json_object_get(named, blob))
            files_discard(c->hub, c->name, files_number(blob));
    }
    json_decref(named);
}

static void finish_taking(task *t) {
    claim *c = (claim *)t;
    hub *h = c->hub;
    bool is_taken = c->fault.status == STATUS_OK;
    fault damage = c->notes.fault;
    if (is_taken) {
        notes_file(h, &c->notes);
        if (damage.status == STATUS_OK)
            sweep_files(c);
        else
            health_note_damage(h, c->name, &damage);
    }
    notes_clear(&c->notes);
    json_decref(c->blobs);
    if (is_taken && dormant_note(h, c->name) && !h->is_closing) {
        revival_start(h, c->name, finish_revival, c);
        return;
    }
    h->holds--;
    if (is_taken)
        grant(c);
    else
        refuse(c);
}

static void take_note(void *context, const char *world_name, const char *name, const char *text) {
    notes_take(&((claim *)context)->notes, world_name, name, text);
}

static void take_blob(void *context, const char *name) {
    json_array_append_new(((claim *)context)->blobs, json_string(name));
}

static void run_taking(task *t) {
    claim *c = (claim *)t;
    tenure *own = c->hub->node->tenure;
    if (own->claim(own, c->name, take_note, take_blob, c, &c->fault))
        c->fault = (fault){0};
}

static void start_taking(claim *c) {
    c->stage = CLAIM_TAKING;
    c->blobs = json_array();
    c->hub->holds++;
    go_to(c, LANE_CLAIMS, run_taking, finish_taking);
}

void claims_obtain(hub *h, const char *name, claim_taken *done, void *context) {
    claim *c = find(h, name);
    if (c && (c->stage == CLAIM_HELD || c->stage == CLAIM_SETTLING)) {
        claims_hold(h, name);
        done(context, NULL);
        return;
    }
    if (!c) {
        c = allocate(1, sizeof *c);
        c->hub = h;
        snprintf(c->name, sizeof c->name, "%s", name);
        STAILQ_INIT(&c->claimants);
        LIST_INSERT_HEAD(&h->node->claims, c, link);
        start_taking(c);
    } else if (c->stage == CLAIM_STUCK) {
        start_releasing(c);
    }
    claimant *added = allocate(1, sizeof *added);
    *added = (claimant){.done = done, .context = context};
    STAILQ_INSERT_TAIL(&c->claimants, added, link);
}

bool claims_have(const hub *h, const char *name) {
    return find(h, name) != NULL;
}

size_t claims_count_pending(const hub *h) {
    size_t count = 0;
    const claim *c;
    LIST_FOREACH(c, &h->node->claims, link) {
        count += c->stage == CLAIM_TAKING;
    }
    return count;
}

void claims_clear(hub *h) {
    for (claim *c = LIST_FIRST(&h->node->claims), *following; c; c = following) {
        following = LIST_NEXT(c, link);
        destroy(c);
    }
}
