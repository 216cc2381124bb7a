// A lattice that covers the world, and where its solids are. The flow has one, and the dye another.
#pragma once

#include "shaders/common/lattice.h"
#include "sim/compute/compute.h"

typedef struct layer {
    lattice lattice;
    vec2 cell_size;
    buffer *cells; // See shaders/common/cell.h. Layers of one size share it.
} layer;

// Buffers that each hold two floats for every cell of the flow, ghosts too, and that any part of a
// step may borrow from the others. What they hold when it gets them may be anything, even NaN.
// The first is a halved one.
typedef struct scratch {
    buffer *of[3];
} scratch;

// What a unit of pressure across a face of each axis does to its velocity.
static inline vec2 layer_metric(const layer *l) {
    return vec2(l->cell_size.y / l->cell_size.x, l->cell_size.x / l->cell_size.y);
}

static inline void buffers_swap(buffer **a, buffer **b) {
    buffer *first = *a;
    *a = *b;
    *b = first;
}
