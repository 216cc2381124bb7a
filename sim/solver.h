// What a kind of world provides to be simulated. Probes, streams, exports and checkpoints work on
// the images, particles and arrays that it declares. A solver only records work; it never waits for
// a device.
#pragma once

#include "shaders/probe/view.h"
#include "sim/compute/compute.h"
#include "sim/particles/particle_field.h"
#include "sim/stage.h"

// A field of cells that covers the world, as it lies on the device.
typedef struct field_image {
    buffer *values;
    buffer *cells; // Where the solids are, on the same lattice: see shaders/common/cell.h.
    field_view view;
    vec2 cell_size;
    double decay;   // The rate at which it fades, in 1/s.
    bool has_rooms; // Whether cells may be partly wet: see `cell_room`.
} field_image;

// A part of the state: `channels` floats for each of `columns` by `rows` items.
typedef struct state_array {
    const char *name;
    buffer *buffer;
    float *on_host; // In place of a buffer.
    size_t first;   // This and the strides count floats.
    size_t item_stride;
    size_t row_stride;
    size_t columns;
    size_t rows;
    size_t channels;
    // A load refuses a value that is not below the limit in size, or a negative index.
    bool is_indices;
    float limit; // Zero is any that is finite, except for indices.
    // If not NULL, each item starts with a place, and a load refuses one outside a box of this
    // size.
    const float *room;
} state_array;

// Items that lie one after another.
static inline state_array state_list(const char *name, buffer *values, size_t count,
                                     size_t channels) {
    return (state_array){
        name, values, .item_stride = channels, .columns = count, .rows = 1, .channels = channels};
}

enum {
    SOLVER_MAX_ARRAYS = 8
};

// On a solid. In 2D it is for each metre of depth.
typedef struct load {
    vector force;
    vector torque;
} load;

// How probes over a shape, and samples, are measured. What is recorded can be read once it has run.
typedef struct gauge_type {
    void *(*create)(const stage *where, void *solver, arena *memory);
    void (*destroy)(void *gauges);
    void (*apply)(void *gauges, batch *b);
    // `has_moved` is whether the probes may be other, or elsewhere, than when it was last called.
    void (*record)(void *gauges, bool has_moved, batch *b);
    double (*read)(const void *gauges, size_t object_index);
    void (*record_samples)(void *gauges, measure what, const double (*points)[3], size_t count,
                           batch *b);
    double (*read_sample)(const void *gauges, size_t index);
} gauge_type;

typedef struct solver_type {
    // Plans its buffers in the arena, which the caller then commits. The stage outlives it, and
    // always has the scene in force.
    void *(*create)(stage *where, arena *memory);
    void (*destroy)(void *solver);
    // Takes up the stage's scene: the first, and then each edited one.
    void (*apply)(void *solver, batch *b);
    // Catches up with the stage without a step: at creation, and when a state is being loaded.
    void (*start)(void *solver, batch *b);
    // Once that has run. May be NULL.
    void (*finish_start)(void *solver);
    // Records one step, up to where the stage now is. Each stroke has this step's share of its
    // values.
    void (*step)(void *solver, const stroke *strokes, size_t stroke_count, batch *b);
    // Whether the batch that it has recorded can be the step's last. NULL if it always can.
    bool (*may_finish)(const void *solver);
    // Once the batch has run: says whether the state is finite, or records what is left of the step
    // and returns false. How a step is divided in this way never changes its result.
    bool (*finish)(void *solver, batch *b, bool *is_finite);
    // Of the last tick, or of the start.
    stat_list (*list_stats)(const void *solver);
    // Likewise. They last until the next step. May be NULL.
    const object_note *(*list_notes)(void *solver, size_t *count);
    // How fast an object may glide, in m/s. NULL is any speed.
    double (*speed_limit)(const scene *description);

    // By the field's place in the kind's list. An image holds its values once what `develop`
    // records has run, and until the next is developed.
    field_image (*image)(const void *solver, size_t field_index);
    // NULL if every image is always up to date.
    void (*develop)(void *solver, size_t field_index, batch *b);
    // In their place, for a field of particles.
    particle_field (*particles)(const void *solver, size_t field_index);
    // Readies that field for the particles whose ids are below `most`, until the next is readied.
    // May be NULL.
    void (*pick_first)(void *solver, size_t field_index, int most, batch *b);

    const gauge_type *gauges;
    // Measures the loads that the scene's probes ask for. They can be had once the batch has run.
    // NULL if a step does that anyway.
    void (*record_loads)(void *solver, batch *b);
    // NULL in a kind whose probes measure no loads.
    load (*load_on)(const void *solver, size_t object_index);
    // Its flow or its level, in a kind whose objects have them.
    double (*read_object)(const void *solver, size_t object_index, measure what);

    // In a load, the lengths of an array may follow from those before it.
    size_t (*list_state)(void *solver, state_array *arrays);
} solver_type;
