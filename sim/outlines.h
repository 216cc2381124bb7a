// Turns a scene's shapes into the figures that kernels read, and keeps the pool of their points and
// pictures on the device.
#pragma once

#include "sim/compute/compute.h"
#include "sim/figures.h"
#include "sim/stage.h"

// How an object's shape is to be used. Zero is one that is not.
typedef struct outline_use {
    int columns; // That a picture is stretched over.
    int rows;
    bool takes_colours; // Of a picture, in place of its coverage.
} outline_use;

typedef outline_use outline_chooser(const void *context, const object *o);

typedef struct outlines {
    struct outline *entries; // One for each object.
    size_t count;
    float *numbers;
    store pool;
} outlines;

void outlines_create(outlines *o, arena *memory);
void outlines_destroy(outlines *o);

// Takes up a scene, and returns whether the pool has changed.
bool outlines_apply(outlines *o, const scene *description, outline_chooser *choose,
                    const void *context, batch *b);

// An object as it now stands. A shape too thin for cells of this size is thickened, until it covers
// an unbroken line of their centres: a thin wall still blocks, and a small emitter still emits.
figure outlines_figure(const outlines *o, const stage *where, size_t index, vec2 cell_size);

// The shape's own area over that of its figure, which is less than 1 if it was thickened.
double outlines_shrinkage(const outlines *o, const stage *where, size_t index, figure f);
