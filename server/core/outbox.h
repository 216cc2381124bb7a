// What waits for one peer's socket: a queue that loses nothing and goes first, and then, by turns,
// slots that each keep only the newest of their kind, and the frames of one tick.
#pragma once

#include <sys/queue.h>

#include "server/core/message.h"

enum {
    MAX_FIELDS = 8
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
} frame_set;

// A frame that is being sent in parts. Nothing comes between them.
typedef struct split_frame {
    message *whole;
    size_t part_bytes;
    size_t parts_taken;
} split_frame;

typedef struct outbox {
    STAILQ_HEAD(, queued_message) queue;
    size_t queued_bytes;
    message *slots[SLOT_COUNT];
    frame_set frames;
    size_t frames_taken;
    int turn;           // A slot's, or SLOT_COUNT for the frames.
    size_t max_message; // A frame of more bytes is split. Zero is any size.
    split_frame split;
} outbox;

void outbox_init(outbox *box);
void outbox_clear(outbox *box);

// These four take references of their own. A NULL message empties the slot.
void outbox_queue(outbox *box, message *m);
void outbox_queue_first(outbox *box, message *m);
void outbox_replace(outbox *box, int slot, message *m);
// Only when `outbox_wants_frames`.
void outbox_add_frames(outbox *box, const frame_set *frames);
void outbox_drop_frames(outbox *box);
// Whether the next thing to be taken would be a frame, if it had any.
bool outbox_wants_frames(const outbox *box);

bool outbox_is_empty(const outbox *box);
// Hands over its reference, or returns NULL. `*is_frame` is true of a part too.
message *outbox_take(outbox *box, bool *is_frame);
