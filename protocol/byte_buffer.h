// Bytes that grow at the end. A zeroed one is empty; its owner frees `data`.
#pragma once

#include <stddef.h>

typedef struct byte_buffer {
    char *data; // Once anything was added, a NUL follows the bytes, so text is a C string.
    size_t length;
    size_t capacity;
} byte_buffer;

// Adds `count` zeroed bytes and returns them. Called first, it leaves headroom before a message.
void *byte_buffer_extend(byte_buffer *b, size_t count);
void byte_buffer_append(byte_buffer *b, const void *bytes, size_t count);
void byte_buffer_print(byte_buffer *b, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
// Frees the bytes and leaves it empty.
void byte_buffer_clear(byte_buffer *b);
