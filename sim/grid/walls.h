// Keeps the layers' cell words in step with a scene's obstacles.
#pragma once

#include "shaders/grid/walls/kernels.h"
#include "sim/grid/layer.h"
#include "sim/scene/scene.h"

typedef struct walls {
    uint open_edges;
    int max_regions;
    bool is_built;
    obstacle *obstacles; // Those that reach into the world.
    int obstacle_count;
    buffer *device_obstacles;
    buffer *root_counts;
} walls;

// Memory that holds nothing between ticks, and that building may use.
typedef struct walls_scratch {
    buffer *forest; // A word for each cell of the flow.
    buffer *spans;  // A word for each cell of the dye.
} walls_scratch;

void walls_create(walls *w, const scene *description, const layer *flow, arena *memory);
void walls_destroy(walls *w);

// Returns whether the obstacles have changed, so that the cell words are being rebuilt.
bool walls_apply(walls *w, const scene *description, const layer *flow, const layer *dye,
                 walls_scratch scratch, batch *b);

// How many regions there may be as the obstacles stand.
int walls_region_bound(const walls *w);
