// A field of signed distances around a shape that has no formula for them. Lengths are spacings,
// about the shape's centre.
#pragma once

#include "shaders/particles/form.h"
#include "sim/scene/shape.h"
#include "sim/space.h"

// Outside the shape, distances are cut off here. The field reaches this far past it.
#define RELIEF_MARGIN 2.0

typedef struct relief {
    form shape; // Its `first` is zero.
    float *distances;
} relief;

// The nodes from `first` up to `end` along each axis.
typedef struct node_box {
    int first[3];
    int end[3];
} node_box;

#define for_each_node(x, y, z, box)                                                                \
    for (int z = (box).first[2]; z < (box).end[2]; z++)                                            \
        for (int y = (box).first[1]; y < (box).end[1]; y++)                                        \
            for (int x = (box).first[0]; x < (box).end[0]; x++)

// The number of nodes along an axis, for a shape of that half size.
double relief_nodes_across(double half_size);
// Every distance starts as the margin.
relief relief_create(vector half_size, int dimensions);
size_t relief_node_count(const relief *r);
size_t relief_index(const relief *r, int x, int y, int z);
vector relief_node(const relief *r, int x, int y, int z);
// Signed, from a place in its own frame.
float relief_distance(const relief *r, vec4 at);
node_box relief_all_nodes(const relief *r);
// Those within `margin` of the box around some points.
node_box relief_nodes_near(const relief *r, const vector *points, int count, double margin);

double distance_to_segment(vector from, vector to, vector at);
// Adds a line with round ends.
void relief_add_segment(relief *r, vector from, vector to, double radius);
// Takes the distances of the nodes beside the surface as true, and works out the others from them.
void relief_spread(relief *r);

// Works out the distances that were cut off at the margin, for what must see a shape from afar.
void relief_extend(relief *r);

// Draws a line, a polygon, an image or a mesh in a new relief. `scale` is the spacings in a metre,
// and `radius` is a line's.
void relief_draw(relief *r, const shape *s, double scale, double radius);
void relief_draw_mesh(relief *r, const shape *s, double scale);
