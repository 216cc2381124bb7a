// PNG files, made for tests.
#pragma once

#include <spng.h>

#include "protocol/byte_buffer.h"
#include "protocol/tree.h"

typedef struct png_form {
    enum spng_color_type colour_type;
    int depth;
    bool is_interlaced;
    bool is_on_clear; // What is outside is transparent, though light, rather than black.
    int scale;        // Pixels along each side of a character. Zero is one.
} png_form;

// A mask drawn with `#` for inside and `.` for outside, from the top, with `/` between its rows.
byte_buffer png_of_mask(const char *drawing, png_form form);
// The same as a `data:` URL.
json_t *png_url(const char *drawing);
// Takes the rows as a PNG stores them.
byte_buffer png_of_rows(struct spng_ihdr header, const void *rows, size_t size);
