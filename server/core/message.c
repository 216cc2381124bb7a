#include "server/core/message.h"

#include <stdlib.h>

#include "server/core/parcel.h"

static byte_buffer start_message(void) {
    byte_buffer out = {0};
    byte_buffer_extend(&out, MESSAGE_HEADROOM);
    return out;
}

static message *finish_message(byte_buffer *out, bool is_text) {
    message *m = allocate(1, sizeof *m);
    m->bytes = (uint8_t *)reallocate(out->data, out->length, 1) + MESSAGE_HEADROOM;
    m->size = out->length - MESSAGE_HEADROOM;
    m->is_text = is_text;
    m->references = 1;
    return m;
}

// Events have an id to resume from, and no name, so that `onmessage` gets them.
static void write_stream_record(const json_t *document, byte_buffer *out) {
    const json_t *seq = json_object_get(document, "seq");
    if (seq)
        byte_buffer_print(out, "id: %lld\n", json_integer_value(seq));
    else
        byte_buffer_print(out, "event: %s\n", json_string_value(json_object_get(document, "type")));
    byte_buffer_print(out, "data: ");
    wire_write(WIRE_JSON, document, out);
    byte_buffer_print(out, "\n\n");
}

message *message_encode(const json_t *document, encoding wanted) {
    byte_buffer out = start_message();
    if (wanted == ENCODING_EVENT_STREAM)
        write_stream_record(document, &out);
    else
        wire_write(wanted == ENCODING_JSON ? WIRE_JSON : WIRE_MSGPACK, document, &out);
    return finish_message(&out, wanted != ENCODING_MSGPACK);
}

message *message_encode_frame(const json_t *header, const void *data, size_t size) {
    byte_buffer out = start_message();
    wire_write_frame(header, data, size, &out);
    return finish_message(&out, false);
}

message *message_copy(const void *bytes, size_t size, bool is_text) {
    byte_buffer out = start_message();
    byte_buffer_append(&out, bytes, size);
    return finish_message(&out, is_text);
}

message *message_retain(message *m) {
    m->references++;
    return m;
}

void message_release(message *m) {
    if (!m || --m->references > 0)
        return;
    free(m->bytes - MESSAGE_HEADROOM);
    free(m);
}
