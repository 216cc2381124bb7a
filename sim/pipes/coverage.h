// Which parts of which cells a shape covers. Each cell has 64 samples, no two in one row or column,
// so a union of shapes is exact however they are cut up or ordered.
#pragma once

#include <stdint.h>

#include "shaders/common/figure.h"
#include "sim/grid/layer.h"
#include "sim/scene/picture.h"

// Bit 8j + i is the sample in the ith eighth along x and the jth along y.
typedef uint64_t samples;

typedef struct covered_cell {
    int index; // In the lattice.
    samples bits;
} covered_cell;

// A cell may be in it more than once. Zero is an empty one.
typedef struct coverage {
    covered_cell *cells;
    int count;
    int capacity;
} coverage;

void coverage_add_figure(coverage *c, const layer *on, const float *pool, figure f);
// Adds what is inside a picture that is stretched over the world, to a word for each cell.
void coverage_paint_picture(samples *all, const layer *on, const picture *mask);
void coverage_clear(coverage *c);

static inline float samples_share(samples bits) {
    return (float)__builtin_popcountll(bits) / 64;
}

// The share of the face between two cells that is open. `after` is to the right, or above.
float samples_opening(samples before, samples after, int axis);
