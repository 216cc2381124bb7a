// A letter on the wire: one or more messages in a row, each this header and a piece of its bytes.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    LETTER_MAX_SIZE = 64 << 20
};

typedef struct letter_header {
    uint64_t sender; // At random.
    uint32_t serial; // Among the sender's letters.
    uint32_t size;   // Of the whole letter.
    uint32_t offset; // Of this piece.
    uint32_t is_expendable;
} letter_header;

// How many bytes may wait before an expendable letter is dropped. Large ones give way sooner, so
// that one huge stream leaves room for the others.
static inline size_t letter_patience_bytes(size_t size, size_t for_large_ones) {
    return size > (128 << 10) ? for_large_ones : 2 * for_large_ones;
}
