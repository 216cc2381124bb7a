// Group commit. Writes gather in an open batch while the one before it is being stored, and
// whatever must not be seen before them, a reply or an event, waits with them.
//
// Without a store, writes are dropped and nothing waits.
#pragma once

#include <sys/queue.h>

#include "server/core/checkpoint.h"
#include "server/core/hub.h"

// The first member of a larger struct.
typedef struct waiter waiter;

struct waiter {
    STAILQ_ENTRY(waiter) link;
    // `f` is NULL once all that was written before it is durable. Else the clerk has given up.
    void (*release)(waiter *self, const fault *f);
    bool is_impatient; // It gives up when a commit fails or stalls, not only when the hub closes.
    bool may_linger;   // Nobody is kept waiting by it.
};

// Zero is an empty one.
typedef struct clerk {
    struct clerk_batch *open;
    struct clerk_batch *sealed; // Being stored, or to be tried again.
    bool is_writing;
    fault failure; // Of the last commit.
    double retry_time;
    bool has_logged_delay;
} clerk;

// These copy what they are given.
void clerk_append(hub *h, const char *world_name, store_log log, const store_record *record);
void clerk_trim(hub *h, const char *world_name, store_log log, uint64_t last_number);
// A NULL document erases the note.
void clerk_note(hub *h, const char *world_name, const char *name, const json_t *document);
// Takes the checkpoint, which is encoded off the loop thread.
void clerk_append_checkpoint(hub *h, const char *world_name, store_log log, uint64_t number,
                             checkpoint *c);

// Waiters are released in order.
void clerk_await(hub *h, waiter *w);
// Has a commit made, even if nothing is written before it is sealed.
void clerk_open_batch(hub *h);

// Whether `clerk_advance` would now seal the open batch.
bool clerk_is_ready(const hub *h, double now);
// Starts the commit that is due, and lowers `*next` to when there is more to do.
void clerk_advance(hub *h, double now, double *next);
bool clerk_is_idle(const hub *h);
// What the store writes to, in words.
const char *clerk_medium(const hub *h);
// How long the oldest write that is being stored has waited.
double clerk_delay_seconds(const hub *h);
// Fails with `unavailable` while the last commit has failed, or the store is a second behind.
bool clerk_check(const hub *h, fault *f);
