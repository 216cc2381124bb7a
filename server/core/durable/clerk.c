#include "server/core/durable/clerk.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/checkpoint_file.h"
#include "server/core/hub_private.h"

static const double tolerated_delay_seconds = 1;
static const double patience_seconds = 5;
static const double retry_seconds = 0.5;
// Each world of a commit costs some pages on a disk, or a message to JetStream, however little it
// writes. So writes that nobody awaits gather.
static const double linger_seconds = 0.1;

typedef struct entry {
    store_write write;
    byte_buffer bytes;
    checkpoint *unencoded;
} entry;

STAILQ_HEAD(waiter_list, waiter);

typedef struct clerk_batch {
    task task;
    hub *hub;
    double opened_time;
    store_write *first; // Each is an entry.
    store_write **end;
    struct waiter_list waiters;
    bool is_awaited;
    bool is_durable;
    fault fault;
} clerk_batch;

void clerk_open_batch(hub *h) {
    if (h->clerk.open || !h->options.store)
        return;
    clerk_batch *batch = allocate(1, sizeof *batch);
    batch->hub = h;
    batch->opened_time = hub_now(h);
    batch->end = &batch->first;
    STAILQ_INIT(&batch->waiters);
    h->clerk.open = batch;
    h->holds++;
}

// Returns NULL without a store.
static entry *add_entry(hub *h, store_action action, const char *world_name) {
    clerk_open_batch(h);
    clerk_batch *batch = h->clerk.open;
    if (!batch)
        return NULL;
    entry *added = allocate(1, sizeof *added);
    added->write.action = action;
    snprintf(added->write.world, sizeof added->write.world, "%s", world_name);
    *batch->end = &added->write;
    batch->end = &added->write.next;
    return added;
}

void clerk_append(hub *h, const char *world_name, store_log log, const store_record *record) {
    entry *added = add_entry(h, STORE_APPEND, world_name);
    if (!added)
        return;
    added->write.log = log;
    added->write.record = *record;
    byte_buffer_append(&added->bytes, record->bytes, record->size);
}

void clerk_append_checkpoint(hub *h, const char *world_name, store_log log, uint64_t number,
                             checkpoint *c) {
    entry *added = add_entry(h, STORE_APPEND, world_name);
    if (!added) {
        checkpoint_destroy(c);
        return;
    }
    added->write.log = log;
    added->write.record.number = number;
    added->unencoded = c;
}

void clerk_trim(hub *h, const char *world_name, store_log log, uint64_t last_number) {
    entry *added = add_entry(h, STORE_TRIM, world_name);
    if (!added)
        return;
    added->write.log = log;
    added->write.record.number = last_number;
}

void clerk_note(hub *h, const char *world_name, const char *name, const json_t *document) {
    entry *added = add_entry(h, document ? STORE_NOTE : STORE_ERASE, world_name);
    if (!added)
        return;
    snprintf(added->write.name, sizeof added->write.name, "%s", name);
    if (document)
        wire_write(WIRE_JSON, document, &added->bytes);
}

void clerk_await(hub *h, waiter *w) {
    clerk_open_batch(h);
    if (!h->clerk.open) {
        w->release(w, NULL);
        return;
    }
    STAILQ_INSERT_TAIL(&h->clerk.open->waiters, w, link);
    h->clerk.open->is_awaited |= !w->may_linger;
}

// Committing

static const char *consequence(const hub *h) {
    return h->node ? "changes are refused" : "worlds hold";
}

static void release_all(struct waiter_list *waiters, const fault *f) {
    for (waiter *w; (w = STAILQ_FIRST(waiters));) {
        STAILQ_REMOVE_HEAD(waiters, link);
        w->release(w, f);
    }
}

// The batch is no longer the clerk's, since a waiter may call back into the hub.
static void settle(clerk_batch *batch, const fault *f) {
    if (!batch)
        return;
    release_all(&batch->waiters, f);
    for (entry *e; (e = (entry *)batch->first);) {
        batch->first = e->write.next;
        byte_buffer_clear(&e->bytes);
        checkpoint_destroy(e->unencoded);
        free(e);
    }
    batch->hub->holds--;
    free(batch);
}

static void take_impatient(clerk_batch *batch, struct waiter_list *taken) {
    if (!batch)
        return;
    struct waiter_list all = STAILQ_HEAD_INITIALIZER(all);
    STAILQ_CONCAT(&all, &batch->waiters);
    for (waiter *w; (w = STAILQ_FIRST(&all));) {
        STAILQ_REMOVE_HEAD(&all, link);
        struct waiter_list *list = w->is_impatient ? taken : &batch->waiters;
        STAILQ_INSERT_TAIL(list, w, link);
    }
}

static fault describe_doubt(void) {
    fault doubt;
    fail(&doubt, STATUS_UNAVAILABLE,
         "the change could not be stored, and may or may not last; retry it with the same `key`");
    return doubt;
}

static void give_up_on_replies(clerk *c) {
    struct waiter_list taken = STAILQ_HEAD_INITIALIZER(taken);
    take_impatient(c->sealed, &taken);
    take_impatient(c->open, &taken);
    fault doubt = describe_doubt();
    release_all(&taken, &doubt);
}

static void abandon(clerk *c) {
    clerk_batch *sealed = c->sealed;
    clerk_batch *open = c->open;
    c->sealed = c->open = NULL;
    fault doubt = describe_doubt();
    settle(sealed, &doubt);
    settle(open, &doubt);
}

static void run_commit(task *t) {
    clerk_batch *batch = (clerk_batch *)t;
    for (entry *e = (entry *)batch->first; e; e = (entry *)e->write.next) {
        if (e->unencoded && !e->bytes.length &&
            !checkpoint_encode(e->unencoded, &e->bytes, &batch->fault)) {
            byte_buffer_clear(&e->bytes);
            return;
        }
        e->write.record.bytes = e->bytes.data;
        e->write.record.size = e->bytes.length;
    }
    data_store *store = batch->hub->options.store;
    batch->is_durable = !batch->first || store->commit(store, batch->first, &batch->fault);
}

static void finish_commit(task *t) {
    clerk_batch *batch = (clerk_batch *)t;
    hub *h = batch->hub;
    clerk *c = &h->clerk;
    c->is_writing = false;
    if (!batch->is_durable) {
        if (c->failure.status == STATUS_OK)
            hub_log(h, LOG_ERROR, "%s; %s until it can be written", batch->fault.message,
                    consequence(h));
        c->failure = batch->fault;
        c->retry_time = hub_now(h) + retry_seconds;
        return;
    }
    if (c->failure.status != STATUS_OK || c->has_logged_delay)
        hub_log(h, LOG_INFO, "the store has caught up, and worlds go on");
    c->failure = (fault){0};
    c->has_logged_delay = false;
    c->sealed = NULL;
    settle(batch, NULL);
}

static void start_commit(hub *h) {
    h->clerk.is_writing = true;
    h->clerk.sealed->task = (task){.run = run_commit, .finish = finish_commit};
    hub_submit(h, LANE_STORE, &h->clerk.sealed->task);
}

static void watch_delay(hub *h, double now, double *next) {
    clerk *c = &h->clerk;
    double late_time = c->sealed->opened_time + tolerated_delay_seconds;
    double hopeless_time = c->sealed->opened_time + patience_seconds;
    if (now >= late_time && !c->has_logged_delay) {
        hub_log(h, LOG_WARNING, "%s is a second behind; %s until it catches up", clerk_medium(h),
                consequence(h));
        c->has_logged_delay = true;
    }
    if (now >= hopeless_time)
        give_up_on_replies(c);
    else
        *next = fmin(*next, now < late_time ? late_time : hopeless_time);
}

static void cope_with_failure(hub *h, double now, double *next) {
    clerk *c = &h->clerk;
    give_up_on_replies(c);
    if (c->is_writing)
        return;
    if (h->is_closing)
        abandon(c);
    else if (now >= c->retry_time)
        start_commit(h);
    else
        *next = fmin(*next, c->retry_time);
}

static double find_sealing_time(const hub *h) {
    const clerk *c = &h->clerk;
    if (!c->open || c->sealed)
        return INFINITY;
    bool lingers = !h->is_closing && !c->open->is_awaited;
    return lingers ? c->open->opened_time + linger_seconds : -INFINITY;
}

bool clerk_is_ready(const hub *h, double now) {
    return now >= find_sealing_time(h);
}

void clerk_advance(hub *h, double now, double *next) {
    clerk *c = &h->clerk;
    if (c->failure.status != STATUS_OK) {
        cope_with_failure(h, now, next);
        return;
    }
    if (clerk_is_ready(h, now)) {
        c->sealed = c->open;
        c->open = NULL;
        start_commit(h);
    }
    *next = fmin(*next, find_sealing_time(h));
    if (c->sealed)
        watch_delay(h, now, next);
}

bool clerk_is_idle(const hub *h) {
    return !h->clerk.open && !h->clerk.sealed;
}

const char *clerk_medium(const hub *h) {
    return h->node ? "JetStream" : "the disk";
}

double clerk_delay_seconds(const hub *h) {
    return h->clerk.sealed ? hub_now(h) - h->clerk.sealed->opened_time : 0;
}

bool clerk_check(const hub *h, fault *f) {
    if (h->clerk.failure.status != STATUS_OK)
        return fail(f, STATUS_UNAVAILABLE, "the server cannot write to %s", clerk_medium(h));
    return clerk_delay_seconds(h) < tolerated_delay_seconds ||
           fail(f, STATUS_UNAVAILABLE, "%s is over a second behind", clerk_medium(h));
}
