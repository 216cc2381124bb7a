#include "server/core/durable/snapshot.h"

#include <stdlib.h>

#include "server/core/hub_private.h"

typedef struct snapshot {
    task task;
    world *world;
    uint64_t epoch;
    size_t expected_bytes;
    sim_copy *copy;
    checkpoint *taken;
    fault fault;
    snapshot_taken *done;
    void *context;
} snapshot;

typedef struct copy_job {
    job job;
    snapshot *snapshot;
} copy_job;

static bool check_epoch(const snapshot *s, fault *f) {
    const world *w = s->world;
    if (w->stopped.status != STATUS_OK)
        return fail(f, STATUS_CONFLICT, "the world has stopped: %s", w->stopped.message);
    return (s->epoch == w->epoch && !w->is_closed) ||
           fail(f, STATUS_CONFLICT, "the world began anew or ended while it was being copied");
}

static void pack(task *t) {
    snapshot *s = (snapshot *)t;
    if (s->taken && !sim_copy_pack(s->copy, &s->taken->arrays, &s->fault)) {
        checkpoint_destroy(s->taken);
        s->taken = NULL;
    }
    sim_copy_destroy(s->copy);
}

static void hand_over(task *t) {
    snapshot *s = (snapshot *)t;
    s->done(s->context, s->taken, s->taken ? NULL : &s->fault);
    world_release(s->world);
    free(s);
}

static void start_packing(snapshot *s) {
    s->task = (task){.run = pack, .finish = hand_over};
    hub_submit(s->world->hub, LANE_POOL, &s->task);
}

static bool copy_out(job *j, sim *from) {
    return sim_copy_out(from, ((copy_job *)j)->snapshot->copy, &j->fault);
}

// The device's tasks finish in order, so the world's state is now that of the copy's tick.
static void finish_copy(job *j) {
    snapshot *s = ((copy_job *)j)->snapshot;
    world *w = j->world;
    if (!j->has_succeeded) {
        s->fault = j->fault;
    } else if (check_epoch(s, &s->fault) && outage_check(w->hub, &s->fault)) {
        CHECK(j->tick == w->state.tick);
        s->taken = allocate(1, sizeof *s->taken);
        s->taken->epoch = w->epoch;
        s->taken->seq = w->finished_seq;
        s->taken->origin = edition_copy(w->base->origin);
        state_save(&w->state, s->taken);
    }
    start_packing(s);
}

static void ready_memory(task *t) {
    snapshot *s = (snapshot *)t;
    s->copy = sim_copy_create(s->expected_bytes);
}

static void start_copy(task *t) {
    snapshot *s = (snapshot *)t;
    if (!check_epoch(s, &s->fault) || !outage_check(s->world->hub, &s->fault)) {
        start_packing(s);
        return;
    }
    copy_job *copying = allocate(1, sizeof *copying);
    *copying = (copy_job){.job = {.run = copy_out, .finish = finish_copy}, .snapshot = s};
    world_submit(s->world, &copying->job);
}

void snapshot_take(world *w, snapshot_taken *done, void *context) {
    snapshot *s = allocate(1, sizeof *s);
    *s = (snapshot){
        .task = {.run = ready_memory, .finish = start_copy},
        .world = w,
        .epoch = w->epoch,
        .expected_bytes = w->found.copy_bytes,
        .done = done,
        .context = context,
    };
    world_hold(w);
    hub_submit(w->hub, LANE_POOL, &s->task);
}
