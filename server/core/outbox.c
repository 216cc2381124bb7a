#include "server/core/outbox.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/fault.h"

typedef struct queued_message {
    STAILQ_ENTRY(queued_message) link;
    message *message;
} queued_message;

enum {
    MAX_COUNTED_BYTES = 1 << 20
};

// A flood of tiny replies holds more memory than their sizes say. One scene with large images is
// no sign of a slow reader.
static size_t cost_of(const message *m) {
    size_t size = m->size < MAX_COUNTED_BYTES ? m->size : MAX_COUNTED_BYTES;
    return size + MESSAGE_HEADROOM + sizeof *m + sizeof(queued_message);
}

void outbox_init(outbox *box) {
    *box = (outbox){0};
    STAILQ_INIT(&box->queue);
}

void outbox_clear(outbox *box) {
    while (!outbox_is_empty(box))
        message_release(outbox_take(box));
}

void outbox_queue(outbox *box, message *m) {
    queued_message *added = allocate(1, sizeof *added);
    added->message = message_retain(m);
    STAILQ_INSERT_TAIL(&box->queue, added, link);
    box->queued_bytes += cost_of(m);
}

void outbox_replace(outbox *box, int slot, message *m) {
    message *older = box->slots[slot];
    box->slots[slot] = m ? message_retain(m) : NULL;
    message_release(older);
}

static void keep_ticks(outbox *box, size_t count) {
    while (box->tick_count > count) {
        const frame_set *last = &box->ticks[--box->tick_count];
        for (size_t i = box->tick_count == 0 ? box->frames_taken : 0; i < last->count; i++)
            message_release(last->messages[i]);
    }
}

bool outbox_add_frames(outbox *box, const frame_set *frames) {
    if (!frames->is_predicted)
        keep_ticks(box, box->frames_taken > 0);
    if (box->tick_count == MAX_WAITING_TICKS)
        return false;
    box->ticks[box->tick_count++] = *frames;
    for (size_t i = 0; i < frames->count; i++)
        message_retain(frames->messages[i]);
    return true;
}

void outbox_drop_frames(outbox *box) {
    keep_ticks(box, 0);
    box->frames_taken = 0;
}

static message *take_frame(outbox *box) {
    if (box->tick_count == 0)
        return NULL;
    message *m = box->ticks[0].messages[box->frames_taken++];
    if (box->frames_taken == box->ticks[0].count) {
        box->frames_taken = 0;
        memmove(box->ticks, box->ticks + 1, --box->tick_count * sizeof *box->ticks);
    }
    return m;
}

static message *take_slot(outbox *box, int slot) {
    message *m = box->slots[slot];
    box->slots[slot] = NULL;
    return m;
}

bool outbox_is_empty(const outbox *box) {
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (box->slots[slot])
            return false;
    return box->tick_count == 0 && STAILQ_EMPTY(&box->queue);
}

message *outbox_take(outbox *box) {
    queued_message *first = STAILQ_FIRST(&box->queue);
    if (first) {
        message *m = first->message;
        STAILQ_REMOVE_HEAD(&box->queue, link);
        box->queued_bytes -= cost_of(m);
        free(first);
        return m;
    }
    for (int tried = 0; tried <= SLOT_COUNT; tried++) {
        message *m = box->turn == SLOT_COUNT ? take_frame(box) : take_slot(box, box->turn);
        if (box->frames_taken == 0)
            box->turn = (box->turn + 1) % (SLOT_COUNT + 1);
        if (m)
            return m;
    }
    return NULL;
}
