// One frame of a field's film, as symbols that are still to be written: see protocol/codec/film.
#pragma once

#include "protocol/codec/film/frame.h"

typedef struct shot_order {
    int reel;        // Each of a field's films has a number of its own.
    int shrink;      // Halves the picture's sides this many times. It is the same for a whole film.
    bool is_fresh;   // It begins the film anew. A shot may be fresh unasked.
    bool wants_join; // A second frame too, which needs none before it.
    double step;   // As a share of 1 for dye, and otherwise of the field's peak, or up to twice it.
    bool is_tight; // Bytes are so scarce that a better flow is worth the work.
} shot_order;

typedef struct shot_sheet {
    slab symbols;
    slab mask;
    slab earlier_mask;
} shot_sheet;

// Zero is an empty one. Use the same for every frame of a film.
typedef struct shot {
    film_head head;
    shot_sheet picture;
    shot_sheet flow;
    slab join_symbols;
    int join_step; // Zero if there are none.
    slab errors;
    double error; // The RMS difference from the field, in its unit. Dye counts up to 1.
} shot;

// `scratch` is any slab. These return false if there is no memory.
bool shot_write(const shot *s, slab *scratch, packet *written);
bool shot_write_join(const shot *s, slab *scratch, packet *written);
// Whether it leaves a decoder as it was, so that it need not be sent.
bool shot_is_still(const shot *s);
void shot_clear(shot *s);
