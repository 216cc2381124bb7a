#include "protocol/byte_buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/fault.h"

static char *grow(byte_buffer *b, size_t count) {
    size_t needed = b->length + count + 1;
    if (needed > b->capacity) {
        size_t doubled = b->capacity ? 2 * b->capacity : 256;
        b->capacity = needed > doubled ? needed : doubled;
        b->data = reallocate(b->data, b->capacity, 1);
    }
    char *added = b->data + b->length;
    b->length += count;
    b->data[b->length] = '\0';
    return added;
}

void *byte_buffer_extend(byte_buffer *b, size_t count) {
    return memset(grow(b, count), 0, count);
}

void byte_buffer_append(byte_buffer *b, const void *bytes, size_t count) {
    char *added = grow(b, count);
    if (count > 0)
        memcpy(added, bytes, count);
}

void byte_buffer_print(byte_buffer *b, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    CHECK(length >= 0);
    byte_buffer_append(b, text, (size_t)length);
    free(text);
}

void byte_buffer_clear(byte_buffer *b) {
    free(b->data);
    *b = (byte_buffer){0};
}
