// How far apart the visible surfaces of two sets of points are, each drawn as balls.
#pragma once

#include <stddef.h>

typedef struct point_set {
    const float *positions; // Three numbers each, in metres.
    size_t count;
} point_set;

// Looks at each set from the tank's six sides, with two rays to a spacing. Returns the furthest
// that a ray's hit on one set lies from the balls of the other, in spacings. It saturates above 2.
double surface_gap(point_set a, point_set b, const double tank[3], double spacing);
