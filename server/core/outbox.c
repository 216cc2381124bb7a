#include "server/core/outbox.h"

#include <stdlib.h>

#include "protocol/fault.h"
#include "server/core/parcel.h"

typedef struct queued_message {
    STAILQ_ENTRY(queued_message) link;
    message *message;
} queued_message;

enum {
    MAX_COUNTED_BYTES = 1 << 20,
    PART_HEADER_BYTES = 64, // At most.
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
    outbox_drop_frames(box);
    message_release(box->split.whole);
    box->split = (split_frame){0};
    while (!outbox_is_empty(box))
        message_release(outbox_take(box, &(bool){false}));
}

static queued_message *enter(outbox *box, message *m) {
    queued_message *added = allocate(1, sizeof *added);
    added->message = message_retain(m);
    box->queued_bytes += cost_of(m);
    return added;
}

void outbox_queue(outbox *box, message *m) {
    queued_message *added = enter(box, m);
    STAILQ_INSERT_TAIL(&box->queue, added, link);
}

void outbox_queue_first(outbox *box, message *m) {
    queued_message *added = enter(box, m);
    STAILQ_INSERT_HEAD(&box->queue, added, link);
}

void outbox_replace(outbox *box, int slot, message *m) {
    message *older = box->slots[slot];
    box->slots[slot] = m ? message_retain(m) : NULL;
    message_release(older);
}

void outbox_add_frames(outbox *box, const frame_set *frames) {
    CHECK(box->frames.count == 0);
    box->frames = *frames;
    for (size_t i = 0; i < frames->count; i++)
        message_retain(frames->messages[i]);
}

void outbox_drop_frames(outbox *box) {
    for (size_t i = box->frames_taken; i < box->frames.count; i++)
        message_release(box->frames.messages[i]);
    box->frames.count = 0;
    box->frames_taken = 0;
}

// The first slot from its turn on that holds a message, or SLOT_COUNT.
static int next_turn(const outbox *box) {
    int turn = box->turn;
    while (turn < SLOT_COUNT && !box->slots[turn])
        turn++;
    return turn;
}

bool outbox_wants_frames(const outbox *box) {
    return !box->split.whole && STAILQ_EMPTY(&box->queue) && box->frames.count == 0 &&
           next_turn(box) == SLOT_COUNT;
}

bool outbox_is_empty(const outbox *box) {
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (box->slots[slot])
            return false;
    return !box->split.whole && box->frames.count == 0 && STAILQ_EMPTY(&box->queue);
}

static message *take_part(split_frame *split) {
    const message *whole = split->whole;
    size_t count = (whole->size + split->part_bytes - 1) / split->part_bytes;
    size_t index = split->parts_taken++;
    size_t offset = index * split->part_bytes;
    bool is_last = split->parts_taken == count;
    json_t *header = json_pack("{s:s, s:I, s:I}", "type", "part", "index", (json_int_t)index,
                               "count", (json_int_t)count);
    message *part = message_encode_frame(header, whole->bytes + offset,
                                         is_last ? whole->size - offset : split->part_bytes);
    json_decref(header);
    if (is_last) {
        message_release(split->whole);
        *split = (split_frame){0};
    }
    return part;
}

static message *take_frame(outbox *box) {
    message *m = box->frames.messages[box->frames_taken++];
    if (box->frames_taken == box->frames.count)
        outbox_drop_frames(box);
    if (box->max_message == 0 || m->size <= box->max_message)
        return m;
    box->split = (split_frame){m, .part_bytes = box->max_message - PART_HEADER_BYTES};
    return take_part(&box->split);
}

static message *take_queued(outbox *box) {
    queued_message *first = STAILQ_FIRST(&box->queue);
    message *m = first->message;
    STAILQ_REMOVE_HEAD(&box->queue, link);
    box->queued_bytes -= cost_of(m);
    free(first);
    return m;
}

message *outbox_take(outbox *box, bool *is_frame) {
    *is_frame = box->split.whole != NULL;
    if (box->split.whole)
        return take_part(&box->split);
    if (!STAILQ_EMPTY(&box->queue))
        return take_queued(box);
    if (next_turn(box) == SLOT_COUNT && box->frames.count == 0)
        box->turn = 0;
    box->turn = next_turn(box);
    if (box->turn == SLOT_COUNT) {
        *is_frame = box->frames.count > 0;
        message *m = *is_frame ? take_frame(box) : NULL;
        box->turn = box->frames.count > 0 ? SLOT_COUNT : 0;
        return m;
    }
    message *m = box->slots[box->turn];
    box->slots[box->turn++] = NULL;
    return m;
}
