#include "server/core/bulletin.h"

#include <stdio.h>
#include <stdlib.h>

#include "protocol/wire.h"
#include "server/core/durable/clerk.h"
#include "server/core/parcel.h"

enum {
    RECORDS_PER_TRIM = 16
};

void bulletin_drop_through(bulletin *queue, uint64_t position) {
    while (queue->dropped < position && queue->dropped < queue->last) {
        bulletin_entry *oldest = queue->ring[++queue->dropped % queue->max_count];
        queue->bytes -= oldest->text->size;
        message_release(oldest->text);
        free(oldest);
    }
    if (position > queue->last)
        queue->dropped = queue->last = queue->last_stored = position;
}

void bulletin_clear(bulletin *queue) {
    bulletin_drop_through(queue, queue->last);
    free((void *)queue->ring);
}

void bulletin_store(hub *h, bulletin *queue, const json_t *event) {
    uint64_t position = ++queue->last_stored;
    json_t *stored = json_pack("{s:I, s:O}", "seq", (json_int_t)position, "event", event);
    byte_buffer text = {0};
    wire_write(WIRE_JSON, stored, &text);
    clerk_append(h, queue->name, LOG_EVENTS, &(store_record){position, 0, text.data, text.length});
    if (position % RECORDS_PER_TRIM == 0)
        clerk_trim(h, queue->name, LOG_EVENTS, queue->dropped);
    byte_buffer_clear(&text);
    json_decref(stored);
}

void bulletin_publish(bulletin *queue, const json_t *event) {
    if (!queue->ring)
        queue->ring = allocate(queue->max_count, sizeof(bulletin_entry *));
    bulletin_entry *added = allocate(1, sizeof *added);
    snprintf(added->world, sizeof added->world, "%s",
             json_string_value(json_object_get(event, "world")));
    added->text = message_encode(event, ENCODING_JSON);

    queue->bytes += added->text->size;
    while (queue->dropped < queue->last &&
           (queue->last - queue->dropped == queue->max_count || queue->bytes > queue->max_bytes))
        bulletin_drop_through(queue, queue->dropped + 1);
    queue->ring[++queue->last % queue->max_count] = added;
}

// What is held has no holes, so one in the store becomes a gap for its readers.
void bulletin_place(bulletin *queue, uint64_t position, const json_t *event) {
    if (position <= queue->last || !json_is_string(json_object_get(event, "world")))
        return;
    if (position > queue->last + 1)
        bulletin_drop_through(queue, position - 1);
    bulletin_publish(queue, event);
    queue->last_stored = queue->last;
}

void bulletin_restore(bulletin *queue, const json_t *stored) {
    bulletin_place(queue, tree_get_count(stored, "seq"), json_object_get(stored, "event"));
}

const bulletin_entry *bulletin_at(const bulletin *queue, uint64_t position) {
    CHECK(position > queue->dropped && position <= queue->last);
    return queue->ring[position % queue->max_count];
}
