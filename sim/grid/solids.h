// A scene's edges and obstacles as kernels see them: a body for each, and a figure for an obstacle.
#pragma once

#include "shaders/grid/walls/kernels.h"
#include "sim/grid/layer.h"
#include "sim/outlines.h"

typedef struct solids {
    // Those that reach into the world. Across a joined edge an object is there more than once.
    obstacle *obstacles;
    size_t *objects; // For each of them: its place in the scene.
    int count;
    body *bodies;
    float inflow;   // The greater of what the edges bring and what they take, in cells a step.
    bool is_moving; // Whether any obstacle is.
} solids;

bool object_is_solid(const object *o);

solids solids_find(const stage *where, const outlines *shapes, const layer *flow);
void solids_clear(solids *s);
bool solids_stand_alike(const solids *a, const solids *b);

// The set of edges of one type.
uint edges_of_type(const scene *description, edge_type type);
