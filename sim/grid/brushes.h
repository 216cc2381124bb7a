// Turns a tick's strokes, and then the emitters, into the brushes that one pass applies.
#pragma once

#include "shaders/grid/brush.h"
#include "sim/grid/layer.h"
#include "sim/sim.h"

typedef enum paint {
    PAINT_VELOCITY,
    PAINT_DYE,
} paint;

typedef struct brush_list {
    paint paint;
    const layer *layer;
    brush *brushes;
    int count;
    int capacity;
    buffer *buffer;
} brush_list;

void brush_list_create(brush_list *list, paint what, const layer *on, arena *memory);
void brush_list_destroy(brush_list *list);

// Replaces the brushes, and uploads them.
void brush_list_fill(brush_list *list, const scene *description, const stroke *strokes,
                     size_t stroke_count, batch *b);
