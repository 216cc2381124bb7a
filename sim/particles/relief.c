#include "sim/particles/relief.h"

#include <stdlib.h>

#include "protocol/fault.h"
#include "shaders/particles/distance.h"

double relief_nodes_across(double half_size) {
    return 2 * ceil((half_size + RELIEF_MARGIN) / RELIEF_STEP) + 1;
}

relief relief_create(vector half_size, int dimensions) {
    relief r = {.shape = {
                    .columns = (int)relief_nodes_across(half_size.x),
                    .rows = (int)relief_nodes_across(half_size.y),
                    .layers = dimensions == 3 ? (int)relief_nodes_across(half_size.z) : 1,
                }};
    r.shape.half_size =
        vec4(r.shape.columns - 1, r.shape.rows - 1, r.shape.layers - 1, 0) * (RELIEF_STEP / 2);
    r.distances = allocate(relief_node_count(&r), sizeof *r.distances);
    for (size_t i = 0; i < relief_node_count(&r); i++)
        r.distances[i] = RELIEF_MARGIN;
    return r;
}

size_t relief_node_count(const relief *r) {
    return relief_index(r, 0, 0, r->shape.layers);
}

size_t relief_index(const relief *r, int x, int y, int z) {
    return ((size_t)z * (size_t)r->shape.rows + (size_t)y) * (size_t)r->shape.columns + (size_t)x;
}

vector relief_node(const relief *r, int x, int y, int z) {
    vec4 at = vec4(x, y, z, 0) * RELIEF_STEP - r->shape.half_size;
    return (vector){at[0], at[1], at[2]};
}

float relief_distance(const relief *r, vec4 at) {
    return form_distance(r->distances, r->shape, at);
}

node_box relief_all_nodes(const relief *r) {
    return (node_box){.end = {r->shape.columns, r->shape.rows, r->shape.layers}};
}

node_box relief_nodes_near(const relief *r, const vector *points, int count, double margin) {
    node_box box = relief_all_nodes(r);
    for (int axis = 0; axis < 3; axis++) {
        double low = INFINITY;
        double high = -INFINITY;
        for (int i = 0; i < count; i++) {
            low = fmin(low, vector_part(points[i], axis) + r->shape.half_size[axis]);
            high = fmax(high, vector_part(points[i], axis) + r->shape.half_size[axis]);
        }
        box.first[axis] = (int)fmax(ceil((low - margin) / RELIEF_STEP), 0);
        box.end[axis] = (int)fmin(floor((high + margin) / RELIEF_STEP) + 1, box.end[axis]);
    }
    return box;
}

double distance_to_segment(vector from, vector to, vector at) {
    vector way = vector_minus(to, from);
    vector offset = vector_minus(at, from);
    double share = vector_dot(offset, way) / (vector_dot(way, way) + 1e-30);
    return vector_length(vector_along(offset, way, share < 0 ? 0 : share > 1 ? -1 : -share));
}

// In pieces, since the box around a long diagonal is mostly far from it.
void relief_add_segment(relief *r, vector from, vector to, double radius) {
    double margin = radius + RELIEF_MARGIN;
    vector way = vector_minus(to, from);
    int pieces = (int)(vector_length(way) / (4 * margin)) + 1;
    for (int i = 0; i < pieces; i++) {
        vector ends[2] = {vector_along(from, way, (double)i / pieces),
                          vector_along(from, way, (i + 1.0) / pieces)};
        node_box box = relief_nodes_near(r, ends, 2, margin);
        for_each_node (x, y, z, box) {
            float *stored = &r->distances[relief_index(r, x, y, z)];
            float own = distance_to_segment(from, to, relief_node(r, x, y, z)) - radius;
            *stored = min(*stored, own);
        }
    }
}

// Spreading, by Zhao's fast sweeping (2005)

// The distance that has a slope of 1 from the nearest neighbour along each axis.
static float distance_from(float a, float b, float c) {
    float least = min(a, min(b, c));
    float most = max(a, max(b, c));
    float middle = max(min(a, b), min(max(a, b), c));
    float squared_step = RELIEF_STEP * RELIEF_STEP;
    float found = least + RELIEF_STEP;
    if (found <= middle)
        return found;

    float second = middle - least;
    found = least + (second + sqrtf(2 * squared_step - second * second)) / 2;
    if (found <= most)
        return found;

    float third = most - least;
    float sum = second + third;
    return least +
           (sum +
            sqrtf(max(sum * sum - 3 * (second * second + third * third - squared_step), 0.0f))) /
               3;
}

static float nearest_along(const float *node, size_t stride) {
    return stride ? min(fabsf(*(node - stride)), fabsf(node[stride])) : INFINITY;
}

static node_box inner_nodes(const relief *r) {
    int has_depth = r->shape.layers > 1;
    return (node_box){{1, 1, has_depth},
                      {r->shape.columns - 1, r->shape.rows - 1, r->shape.layers - has_depth}};
}

static size_t layer_stride(const relief *r) {
    return r->shape.layers > 1 ? relief_index(r, 0, 0, 1) : 0;
}

// Each bit of `backwards` turns one axis round.
static void sweep(relief *r, const bool *is_known, int backwards) {
    size_t up = (size_t)r->shape.columns;
    size_t back = layer_stride(r);
    node_box box = inner_nodes(r);
    for_each_node (x, y, z, box) {
        size_t i = relief_index(r, backwards & 1 ? r->shape.columns - 1 - x : x,
                                backwards & 2 ? r->shape.rows - 1 - y : y,
                                backwards & 4 ? r->shape.layers - 1 - z : z);
        float *node = &r->distances[i];
        if (is_known[i])
            continue;
        float found = distance_from(nearest_along(node, 1), nearest_along(node, up),
                                    nearest_along(node, back));
        *node = copysignf(min(found, fabsf(*node)), *node);
    }
}

static bool is_beside_surface(const float *node, size_t stride) {
    return (*(node - stride) < 0) != (*node < 0) || (node[stride] < 0) != (*node < 0);
}

// Faces inside a shape are forgotten, or what is buried there would make for them.
void relief_spread(relief *r) {
    bool *is_known = allocate(relief_node_count(r), sizeof *is_known);
    node_box box = inner_nodes(r);
    for_each_node (x, y, z, box) {
        size_t i = relief_index(r, x, y, z);
        float *node = &r->distances[i];
        is_known[i] =
            is_beside_surface(node, 1) || is_beside_surface(node, (size_t)r->shape.columns) ||
            is_beside_surface(node, layer_stride(r)) || (*node >= 0 && *node < RELIEF_MARGIN);
        if (is_known[i] && *node < 0)
            *node = max(*node, -RELIEF_STEP);
        else if (*node < 0)
            *node = -1e9f;
    }
    for (int backwards = 0; backwards < (r->shape.layers > 1 ? 8 : 4); backwards++)
        sweep(r, is_known, backwards);
    free(is_known);
}

void relief_extend(relief *r) {
    for (size_t i = 0; i < relief_node_count(r); i++)
        r->distances[i] = r->distances[i] < RELIEF_MARGIN ? r->distances[i] : 1e9f;
    relief_spread(r);

    node_box inner = inner_nodes(r);
    node_box all = relief_all_nodes(r);
    for_each_node (x, y, z, all) {
        int near_x = clamp(x, inner.first[0], inner.end[0] - 1);
        int near_y = clamp(y, inner.first[1], inner.end[1] - 1);
        int near_z = clamp(z, inner.first[2], inner.end[2] - 1);
        float further = RELIEF_STEP * length3(vec4(x - near_x, y - near_y, z - near_z, 0));
        r->distances[relief_index(r, x, y, z)] =
            r->distances[relief_index(r, near_x, near_y, near_z)] + further;
    }
}
