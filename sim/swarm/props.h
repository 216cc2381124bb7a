// A swarm's obstacles and the shapes of its probes, as its kernels see them.
#pragma once

#include "shaders/swarm/setting.h"
#include "sim/solver.h"

typedef struct props {
    const stage *stage;
    struct casting *castings; // For each prop.
    prop *posed;
    int count;
    int obstacle_count; // They come first.
    int *prop_of;       // For each object that is one.
    float *pool;
    store device_props;
    store device_pool;
} props;

// What an object adds to the pool.
double prop_relief_nodes(const scene *description, const object *o);

props props_create(const stage *where, arena *memory);
void props_destroy(props *p);
// Takes up the stage's scene.
void props_apply(props *p, batch *b);
// Puts them where the stage has them.
void props_pose(props *p, batch *b);
