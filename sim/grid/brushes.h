// Turns a step's fills, then its strokes, and then the emitters and drains, into the brushes that
// one pass applies.
#pragma once

#include "shaders/grid/brush.h"
#include "sim/grid/layer.h"
#include "sim/outlines.h"

typedef enum paint {
    PAINT_VELOCITY,
    PAINT_DYE,
} paint;

typedef struct brush_list {
    paint paint;
    const layer *layer;
    const stage *stage;
    const outlines *shapes;
    brush *brushes;
    int count;
    int capacity;
    store store;
} brush_list;

void brush_list_create(brush_list *list, paint what, const layer *on, const stage *where,
                       const outlines *shapes, arena *memory);
void brush_list_destroy(brush_list *list);

// These replace the brushes, and upload them. The first is for a world that has not yet stepped.
void brush_list_take_fills(brush_list *list, batch *b);
void brush_list_take_step(brush_list *list, const stroke *strokes, size_t stroke_count, batch *b);
