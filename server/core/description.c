#include "server/core/description.h"

#include <inttypes.h>
#include <stdlib.h>

#include "server/core/hub_private.h"
#include "server/core/report.h"

enum {
    // The memory for a smaller copy is not worth readying in the pool.
    LARGE_COPY_BYTES = 1 << 20
};

// Each holds the world.
typedef struct asker {
    STAILQ_ENTRY(asker) link;
    responder responder;
} asker;

typedef struct hashing {
    task task;
    world *world;
    struct asker_list askers;
    size_t expected_bytes;
    sim_copy *copy;
    checkpoint *rest; // What the copy lacks of the state, or NULL if there is no copy to hash.
    uint64_t hash;
    json_t *description; // NULL for a failure, or if the epoch ended and it must be done again.
    fault fault;
} hashing;

typedef struct copy_job {
    job job;
    hashing *hashing;
} copy_job;

void description_line_init(description_line *line) {
    *line = (description_line){0};
    STAILQ_INIT(&line->askers);
}

static void start_hashing(world *w);

static void answer(task *t) {
    hashing *h = (hashing *)t;
    world *w = h->world;
    if (h->rest)
        json_object_set_new(h->description, "hash", json_sprintf("%016" PRIx64, h->hash));
    if (!h->description && h->fault.status == STATUS_OK)
        STAILQ_CONCAT(&w->description.askers, &h->askers);
    for (asker *a; (a = STAILQ_FIRST(&h->askers));) {
        STAILQ_REMOVE_HEAD(&h->askers, link);
        if (h->fault.status == STATUS_OK)
            a->responder.respond(a->responder.context, h->description, NULL);
        else
            reply_refuse(a->responder, NULL, &h->fault);
        free(a);
        world_release(w);
    }
    w->description.is_under_way = false;
    start_hashing(w);
    world_release(w);
    json_decref(h->description);
    checkpoint_destroy(h->rest);
    free(h);
}

static void hash_copy(task *t) {
    hashing *h = (hashing *)t;
    if (h->rest && sim_copy_pack(h->copy, &h->rest->arrays, &h->fault)) {
        state then = {0};
        state_restore(&then, h->rest);
        h->hash = state_digest(&then, sim_state_hash(&h->rest->arrays));
        state_clear(&then);
        sim_state_clear(&h->rest->arrays);
    }
    sim_copy_destroy(h->copy);
}

static bool copy_out(job *j, sim *s) {
    return sim_copy_out(s, ((copy_job *)j)->hashing->copy, &j->fault);
}

// The device's tasks finish in order, so the world's state is now that of the copy's tick.
static void finish_copy(job *j) {
    hashing *h = ((copy_job *)j)->hashing;
    world *w = j->world;
    if (w->is_closed && w->hub->is_closing)
        hub_fail_for_stopping(&h->fault);
    else if (w->is_closed)
        fail(&h->fault, STATUS_NOT_FOUND, "the world %s was deleted", w->name);
    else if (j->epoch == w->epoch && !j->has_succeeded && w->stopped.status == STATUS_OK)
        h->fault = j->fault;
    else if (j->epoch == w->epoch)
        h->description = report_description(w);
    if (h->description && j->has_succeeded) {
        h->rest = allocate(1, sizeof *h->rest);
        state_save(&w->state, h->rest);
    }
    h->task = (task){.run = hash_copy, .finish = answer};
    hub_submit(w->hub, LANE_POOL, &h->task);
}

static void start_copy(task *t) {
    hashing *h = (hashing *)t;
    STAILQ_CONCAT(&h->askers, &h->world->description.askers);
    copy_job *copying = allocate(1, sizeof *copying);
    *copying = (copy_job){.job = {.run = copy_out, .finish = finish_copy}, .hashing = h};
    world_submit(h->world, &copying->job);
}

static void ready_memory(task *t) {
    hashing *h = (hashing *)t;
    h->copy = sim_copy_create(h->expected_bytes);
}

static void start_hashing(world *w) {
    if (w->description.is_under_way || STAILQ_EMPTY(&w->description.askers))
        return;
    w->description.is_under_way = true;
    hashing *h = allocate(1, sizeof *h);
    *h = (hashing){
        .task = {.run = ready_memory, .finish = start_copy},
        .world = w,
        .expected_bytes = w->found.copy_bytes,
    };
    STAILQ_INIT(&h->askers);
    world_hold(w);
    if (h->expected_bytes >= LARGE_COPY_BYTES) {
        hub_submit(w->hub, LANE_POOL, &h->task);
        return;
    }
    ready_memory(&h->task);
    start_copy(&h->task);
}

void description_request(world *w, responder r) {
    asker *added = allocate(1, sizeof *added);
    added->responder = r;
    STAILQ_INSERT_TAIL(&w->description.askers, added, link);
    world_hold(w);
    start_hashing(w);
}
