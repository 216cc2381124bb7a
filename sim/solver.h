// What a kind of world provides to be simulated. Probes, streams, exports and checkpoints work on
// the images and arrays that it declares. A solver only records work; it never waits for a device.
#pragma once

#include "shaders/probe/view.h"
#include "sim/compute/compute.h"
#include "sim/sim.h"

// A field of cells that covers the world, as it lies on the device.
typedef struct field_image {
    buffer *values;
    buffer *cells; // Where the solids are, on the same lattice: see shaders/common/cell.h.
    field_view view;
    vec2 cell_size;
} field_image;

// A part of the state: `channels` floats for each of `columns` by `rows` items.
typedef struct state_array {
    const char *name;
    buffer *buffer;
    size_t first; // This and the strides count floats.
    size_t item_stride;
    size_t row_stride;
    size_t columns;
    size_t rows;
    size_t channels;
} state_array;

enum {
    SOLVER_MAX_ARRAYS = 8
};

typedef struct solver_type {
    // Plans its buffers in the arena, which the caller then commits.
    void *(*create)(const scene *description, arena *memory);
    void (*destroy)(void *solver);
    // Takes up a scene: the first, and then each edited one. The scene lasts until the next call.
    void (*apply)(void *solver, const scene *description, batch *b);
    // Records one tick. Each stroke has this tick's share of its values.
    void (*step)(void *solver, const stroke *strokes, size_t stroke_count, batch *b);
    // Once the batch has run: fills in the report, or records what is left of the tick and
    // returns false. How a tick is divided in this way never changes its result.
    bool (*finish)(void *solver, batch *b, sim_report *report);
    // By the field's place in the kind's list.
    field_image (*image)(const void *solver, size_t field_index);
    size_t (*list_state)(const void *solver, state_array *arrays);
} solver_type;
