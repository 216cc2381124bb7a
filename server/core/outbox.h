// What waits for one peer's socket: a queue that loses nothing and goes first, and slots that each
// keep only the newest of their kind and take turns.
#pragma once

#include <sys/queue.h>

#include "server/core/message.h"

enum {
    MAX_STREAMS = 8
};

enum {
    SLOT_PRESENCE,
    SLOT_SUMMARY,
    SLOT_FIRST_STREAM,
    SLOT_COUNT = SLOT_FIRST_STREAM + MAX_STREAMS,
};

typedef struct outbox {
    STAILQ_HEAD(, queued_message) queue;
    size_t queued_bytes;
    message *slots[SLOT_COUNT];
    int turn;
} outbox;

void outbox_init(outbox *box);
void outbox_clear(outbox *box);

// These two take a reference of their own. A NULL message empties the slot.
void outbox_queue(outbox *box, message *m);
void outbox_replace(outbox *box, int slot, message *m);

bool outbox_is_empty(const outbox *box);
// Hands over its reference, or returns NULL.
message *outbox_take(outbox *box);
