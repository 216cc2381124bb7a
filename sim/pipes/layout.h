// A pipe world's wet cells, the faces between them, and which of them belong to which object. It
// changes only when a shape or the mask does.
#pragma once

#include "sim/outlines.h"
#include "sim/pipes/coverage.h"

enum {
    NONE = -1
};

// Faces are numbered as in shaders/pipes/kernels.h.
typedef struct pipe_cell {
    int index;   // In the lattice.
    int fitting; // The inlet, outlet, tank or valve that it is a part of.
    int neighbours[4];
    float openings[4];
    float room;
} pipe_cell;

// The cells of an object that is part of the layout.
typedef struct piece {
    int *cells;
    int count;
    double area;
    coverage covered; // Kept for the next layout, if the object holds liquid.
    uint64_t digest;  // Of its type and shape, as placed.
} piece;

typedef struct layout {
    uint64_t digest;
    pipe_cell *cells;
    int count;
    piece *pieces; // For each of the scene's objects that is one, in their order.
    int piece_count;
    uint *words; // For each cell of the lattice: see shaders/common/cell.h.
} layout;

bool is_piece(const object *o);
// An inlet, an outlet or a tank, all of which is at one pressure.
bool is_terminal(const object *o);

// Of all that a layout depends on.
uint64_t layout_digest(const stage *where, const outlines *shapes, const layer *on);
// It takes from the last layout what unchanged shapes cover.
layout layout_make(const stage *where, const outlines *shapes, const layer *on, layout *last);
void layout_clear(layout *l);

// In layout_words.c
uint *layout_find_words(const layout *l, lattice on);
// Numbers the cells that are joined through faces that `is_open`, from 0. Returns how many parts
// there are. NULL takes every face.
typedef bool face_test(const void *context, int cell, int face);
int layout_find_parts(const layout *l, face_test *is_open, const void *context, int *parts);
