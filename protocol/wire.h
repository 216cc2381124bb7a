// Messages as bytes. JSON and MessagePack are read into one jansson tree and written from it.
#pragma once

#include <jansson.h>

#include "protocol/byte_buffer.h"
#include "protocol/fault.h"

// Every reader refuses a tree past these before it has built it.
enum {
    TREE_MAX_DEPTH = 32,
    TREE_MAX_VALUES = 250000,
};

typedef enum wire_format {
    WIRE_MSGPACK,
    WIRE_JSON,
} wire_format;

// Reads exactly one value. Its numbers are finite, its text is UTF-8 without NUL, and its keys are
// text and unique. The caller caps `length`, and owns the tree.
json_t *wire_read(wire_format format, const void *bytes, size_t length, fault *f);

// Finds the `id` of a message that `wire_read` refused, so that the failure can still echo it.
// That of an array is its first command's. Returns a new reference, or NULL.
json_t *wire_read_id(wire_format format, const void *bytes, size_t length);

// Appends the tree. JSON is one line, with numbers as `text_number` writes them.
void wire_write(wire_format format, const json_t *tree, byte_buffer *out);

// Appends a MessagePack map of the members of `header`, then `data` as binary under that key.
void wire_write_frame(const json_t *header, const void *data, size_t length, byte_buffer *out);
