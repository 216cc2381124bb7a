// What waits for one peer's socket: a queue that loses nothing and goes first, and then, by turns,
// slots that each keep only the newest of their kind, and frames.
#pragma once

#include <sys/queue.h>

#include "server/core/message.h"

enum {
    MAX_FIELDS = 8,
    // Predicted frames are of no use without those before, so a few ticks of them may wait.
    MAX_WAITING_TICKS = 4,
};

enum {
    SLOT_PRESENCE,
    SLOT_SUMMARY,
    SLOT_COUNT,
};

// The frames of one tick. Once the first has been taken, the rest follow.
typedef struct frame_set {
    message *messages[MAX_FIELDS];
    size_t count;
    bool is_predicted;
} frame_set;

typedef struct outbox {
    STAILQ_HEAD(, queued_message) queue;
    size_t queued_bytes;
    message *slots[SLOT_COUNT];
    frame_set ticks[MAX_WAITING_TICKS];
    size_t tick_count;
    size_t frames_taken; // Of the first tick.
    int turn;            // A slot's, or SLOT_COUNT for the frames.
} outbox;

void outbox_init(outbox *box);
void outbox_clear(outbox *box);

// These three take references of their own. A NULL message empties the slot.
void outbox_queue(outbox *box, message *m);
void outbox_replace(outbox *box, int slot, message *m);
// Frames that stand alone replace those that wait. Predicted ones go after them, or are refused.
bool outbox_add_frames(outbox *box, const frame_set *frames);
void outbox_drop_frames(outbox *box);

bool outbox_is_empty(const outbox *box);
// Hands over its reference, or returns NULL.
message *outbox_take(outbox *box);
