// What each op does, in two passes, so that an array applies all or none. `stage` may fail, and
// changes only the transaction. `commit` changes the world, and cannot fail.
#pragma once

#include "server/core/gate.h"
#include "server/core/quota.h"

// One request, and the world as its commands so far would leave it.
typedef struct transaction {
    world *world;
    const sender *from;
    edition *draft; // NULL until something edits the scene.
    size_t command_count;
    bool has_changed;
    // It has a `key`, or has changed more than the fluid and the objects, as a `kick` does.
    bool needs_receipt;
    bool has_reset;
    bool is_paused;
    size_t stroke_count;
    size_t stroke_room;   // Counted at the first stroke.
    stroke_load loads[2]; // Likewise: those of the sender, and of its address.
    size_t job_count;
    json_t *keys;
} transaction;

typedef struct action {
    command command;
    reply_slot reply;
    uint64_t tick;   // For the reply: the next, unless `commit` knows better.
    json_t *changes; // The details of each `change` to announce.
    json_t *key_record;
    bool is_retry;
} action;

typedef struct op_handler {
    bool (*stage)(transaction *t, action *a, fault *f);
    void (*commit)(transaction *t, action *a);
    bool replies_later;
    bool travels; // See durable/travel.h, which takes the place of `commit`.
} op_handler;

extern const op_handler op_handlers[OP_COUNT];

const edition *transaction_edition(const transaction *t);
// Fails for a world that has stopped.
bool transaction_check_running(const transaction *t, fault *f);
bool transaction_reserve_job(transaction *t, fault *f);
// Adds a `change` to tell everyone of, and takes its details.
void action_announce(action *a, json_t *details);
