// Decodes one viewer's compact frames. It is the same code in the server's tools and, as
// WebAssembly, in browsers and Node. docs/codec.md specifies the format.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    DECODER_COLUMNS = 8
};

typedef struct decoder decoder;

// Every member is 32 bits wide in WebAssembly, and the client reads them by their order.
typedef struct decoded_frame {
    uint32_t count;
    uint32_t channels;
    uint32_t is_shell;
    float step; // Of quantisation; of a shell's positions, the size of a cell.
    const float *values;
    const float *before; // After a predicted frame of positions, where each was. Else NULL.
} decoded_frame;

// NULL when there is no memory.
decoder *decoder_create(void);
void decoder_destroy(decoder *d);

// What these return lasts until the next call. They return NULL for a frame that is corrupt, cut
// short, or does not follow from those before it; the next join frame puts that right.

const decoded_frame *decoder_read_positions(decoder *d, const uint8_t *bytes, size_t size);
// Another field of the tick whose positions were last read. Give each field a column of its own.
const decoded_frame *decoder_read_column(decoder *d, unsigned column_index, const uint8_t *bytes,
                                         size_t size);
