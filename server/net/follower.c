#include "server/net/follower.h"

#include <inttypes.h>

#include "protocol/wire.h"
#include "server/core/bulletins.h"

enum {
    RECORDS_BYTES = 64 << 10,
    PAGE_BYTES = 1 << 20,
};

// A world that is gone keeps nobody out.
static bool may_see(const follower *reader, const char *world) {
    const hub *h = reader->service->hub;
    caller who = reader->caller;
    if (who.role == ROLE_NONE && service_is_demo(reader->service, world))
        who.role = ROLE_VIEW;
    fault f;
    return hub_check_world(h, &who, world, &f) || f.status == STATUS_NOT_FOUND;
}

static const message *take_event(follower *reader) {
    const bulletin_entry *next;
    while ((next = bulletins_take_event(reader->service->hub, &reader->position)))
        if (may_see(reader, next->world))
            return next->text;
    return NULL;
}

bool follower_has_news(const follower *reader) {
    return reader->position != bulletins_position(reader->service->hub);
}

void follower_write_records(follower *reader, byte_buffer *out) {
    json_t *gap = bulletins_take_gap(reader->service->hub, &reader->position);
    if (gap) {
        json_object_set_new(gap, "type", json_string("gap"));
        byte_buffer_print(out, "event: gap\nid: %" PRIu64 "\ndata: ", reader->position);
        wire_write(WIRE_JSON, gap, out);
        byte_buffer_print(out, "\n\n");
        json_decref(gap);
    }
    const message *event;
    while (out->length < RECORDS_BYTES && (event = take_event(reader))) {
        byte_buffer_print(out, "id: %" PRIu64 "\ndata: ", reader->position);
        byte_buffer_append(out, event->bytes, event->size);
        byte_buffer_print(out, "\n\n");
    }
}

void follower_write_page(follower *reader, byte_buffer *out) {
    json_t *gap = bulletins_take_gap(reader->service->hub, &reader->position);
    byte_buffer_print(out, "{\"events\":[");
    const message *event;
    for (int count = 0; out->length < PAGE_BYTES && (event = take_event(reader)); count++) {
        if (count > 0)
            byte_buffer_print(out, ",");
        byte_buffer_append(out, event->bytes, event->size);
    }
    byte_buffer_print(out, "],\"position\":%" PRIu64 ",\"more\":%s", reader->position,
                      follower_has_news(reader) ? "true" : "false");
    if (gap) {
        byte_buffer_print(out, ",\"gap\":");
        wire_write(WIRE_JSON, gap, out);
    }
    byte_buffer_print(out, "}\n");
    json_decref(gap);
}
