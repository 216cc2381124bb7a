// The strokes that a sim has been given and has not finished applying.
#pragma once

#include "sim/sim.h"

typedef struct stroke_queue {
    stroke *strokes; // Each with one tick's share of its values.
    uint32_t *ticks_left;
    size_t count;
    size_t capacity;
} stroke_queue;

void stroke_queue_add(stroke_queue *q, const stroke *added, double tick_rate);
// Drops those that a tick has finished, and keeps the others in order.
void stroke_queue_advance(stroke_queue *q);
void stroke_queue_clear(stroke_queue *q);

// Whether any of them does.
bool strokes_wipe(const stroke *strokes, size_t count);

typedef struct stroke_line {
    vector middle;
    vector heading; // A unit vector.
    double half_length;
} stroke_line;

// The part of a stroke that is within reach of the world. Floats could not place the middle of a
// line that starts far outside it.
stroke_line stroke_near_world(const stroke *s, const scene *description, double reach);

void stroke_queue_save(const stroke_queue *q, named_array *array);
bool stroke_queue_load(stroke_queue *q, const named_array *array, fault *f);
