// A frame of a film, which is sections that each have their own envelope (see coder.h):
//
//     the head's length (4 bytes) | head | a band's length | band | ...
//
// The head holds the sheets' settings, their masks and the flow. Any band can be read after it
// alone.
#pragma once

#include "protocol/codec/film/symbols.h"

typedef struct film_head {
    sheet picture;
    sheet flow;
    float scale; // A signed picture's value for each element.
    bool are_masks_fresh;
    // A picture that is not fresh needs the one whose serial is `base`.
    uint16_t base;
    uint16_t serial;
} film_head;

// What a device found for one sheet.
typedef struct sheet_symbols {
    texel *symbols;
    dark_block *mask;
    dark_block *earlier_mask;
} sheet_symbols;

// Writes or reads the settings, and fails the coder for any that is out of range.
void code_head(coder *c, film_head *head);

// Returns false if there is no memory.
bool film_write(const film_head *head, const sheet_symbols *picture, const sheet_symbols *flow,
                slab *scratch, packet *written);

// Starts to read a section: 0 is the head. Returns false if it is not there whole.
bool film_open_section(const uint8_t *bytes, size_t size, int index, coder *c);
// Whether the sections fill the frame exactly.
bool film_has_sections(const uint8_t *bytes, size_t size, int count);
