// Keeps the layers' cell words and the flow's cuts in step with the stage.
#pragma once

#include "sim/grid/solids.h"

typedef struct walls {
    layer *flow;
    layer *dye;
    uint open_edges;
    uint inflow_edges;
    int max_regions;
    bool is_stale; // Whether it must be rebuilt even if the obstacles seem to stand as they did.
    solids solids;

    buffer *cuts;
    buffer *earlier_cells; // The flow's, before walls last moved. NULL until they have.
    store spare_cells;     // The memory for a second set.
    buffer *root_counts;
    store obstacles;
    store bodies;
    store earlier_bodies; // Runs that are already recorded may read these.
} walls;

// Plans the layers' cell words too.
void walls_create(walls *w, const scene *description, layer *flow, layer *dye, arena *memory);
void walls_destroy(walls *w);

// Returns whether the obstacles have changed, so that the words and cuts are being rebuilt.
// That borrows a vec4 for each cell of the flow.
bool walls_place(walls *w, const stage *where, const outlines *shapes, buffer *borrowed, batch *b);

bool walls_have_solids(const walls *w);
// One more than the highest region that there may be as the obstacles stand.
int walls_region_bound(const walls *w);
