// The patches of faces around each obstacle whose force or torque a probe reads.
#pragma once

#include "shaders/grid/reading/kernels.h"
#include "sim/grid/solids.h"

typedef struct loads {
    load_patch *patches;
    vec4 *results;
    size_t count;
    store device_patches;
    store device_results;
} loads;

void loads_create(loads *l, arena *memory);
void loads_destroy(loads *l);
void loads_plan(loads *l, const scene *description, const solids *placed, batch *b);
