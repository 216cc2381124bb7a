// The layer of particles that a solid is made of, about its centre.
#pragma once

#include "shaders/liquid/part.h"
#include "sim/particles/relief.h"

typedef struct lining {
    vec4 *points; // The owner frees them.
    int count;
    int capacity;
} lining;

// These put them on the surface itself.
lining lining_of_box(vector half_size, int dimensions);
lining lining_of_ball(double radius, int dimensions);

// Puts them at `depth` behind the surface. Where the shape is too thin for that, it is thickened.
lining lining_of_relief(relief *r, double depth);
