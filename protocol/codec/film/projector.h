// Decodes one field's film: the same code in the server's tools and, as WebAssembly, in the client.
//
// Threads that share no memory can each have a projector, and take some of the bands. Each reads
// every head. Between frames they give each other the rows that their bands `reach`.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "protocol/codec/film/sheet.h"

enum {
    PROJECTOR_MAX_PIXELS = 1 << 24
};

typedef struct projector projector;

typedef struct row_range {
    int32_t first;
    int32_t end;
} row_range;

// Every member is 32 bits wide in WebAssembly, and the client reads them by their order.
typedef struct film_view {
    int32_t width;
    int32_t height;
    int32_t channels;
    int32_t is_dye;
    float scale; // The value of an element; for dye, of one up to FILM_ONE.
    int32_t is_fresh;
    int32_t band_count;
    int32_t band_rows;
    int32_t flow_width;
    int32_t flow_height;
    int32_t
        flow_pitch; // In pixels, from node to node. Node (0, 0) is at the centre of pixel (0, 0).
    const texel *flow; // How far each node's pixel has come since the last frame, in 32nds.
    texel *earlier;    // The last picture. Row 0 is y = 0.
    texel *picture;    // This one, in the bands that have been read.
    row_range reach[FILM_MAX_BANDS]; // The rows of `earlier` that each band needs.
} film_view;

// NULL when there is no memory.
projector *projector_create(void);
void projector_destroy(projector *p);

// These fail for a frame that is corrupt, cut short, or does not follow from the last. The next
// fresh frame puts that right. The view lasts until the next head.
const film_view *projector_read_head(projector *p, const uint8_t *bytes, size_t size);
bool projector_read_band(projector *p, const uint8_t *bytes, size_t size, int band);
// The head and every band.
const film_view *projector_read(projector *p, const uint8_t *bytes, size_t size);

// The value of one of a picture's elements.
float film_value(const film_view *view, int element);
