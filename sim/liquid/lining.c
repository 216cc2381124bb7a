#include "sim/liquid/lining.h"

#include <stdlib.h>

#include "shaders/liquid/distance.h"

// Faces that are closer than twice this become one.
static const double least_half_size = 0.15;
// Between the particles of a relief. They lie unevenly, so they are closer than the liquid's.
static const double least_gap = 0.6;

enum {
    MAX_DESCENTS = 12
};

static void add_point(lining *l, double x, double y, double z) {
    if (l->count == l->capacity) {
        l->capacity = 2 * l->capacity + 64;
        l->points = reallocate(l->points, (size_t)l->capacity, sizeof *l->points);
    }
    l->points[l->count++] = vec4(x, y, z, 1);
}

static int gaps_across(double half_size) {
    return half_size < least_half_size ? 0 : (int)fmax(round(2 * half_size), 1);
}

static double place_across(double half_size, int index, int gaps) {
    return gaps > 0 ? half_size * (2.0 * index / gaps - 1) : 0;
}

lining lining_of_box(vector half_size, int dimensions) {
    lining l = {0};
    int columns = gaps_across(half_size.x);
    int rows = gaps_across(half_size.y);
    int layers = dimensions == 3 ? gaps_across(half_size.z) : 0;
    for (int z = 0; z <= layers; z++) {
        for (int y = 0; y <= rows; y++) {
            bool is_face = y == 0 || y == rows || (dimensions == 3 && (z == 0 || z == layers));
            for (int x = 0; x <= columns; x += is_face ? 1 : max(columns, 1))
                add_point(&l, place_across(half_size.x, x, columns),
                          place_across(half_size.y, y, rows), place_across(half_size.z, z, layers));
        }
    }
    return l;
}

// On a sphere they follow a Fibonacci spiral.
lining lining_of_ball(double radius, int dimensions) {
    lining l = {0};
    if (radius < least_half_size) {
        add_point(&l, 0, 0, 0);
        return l;
    }
    double extent = dimensions == 2 ? 2 * M_PI * radius : 4 * M_PI * radius * radius;
    int count = 2 * (int)ceil(fmax(0.6 * extent, 2 * dimensions));
    for (int i = 0; i < count; i++) {
        double z = dimensions == 2 ? 0 : (2 * i + 1.0) / count - 1;
        double angle = i * M_PI * (dimensions == 2 ? 2.0 / count : 3 - sqrt(5));
        double around = radius * sqrt(1 - z * z);
        add_point(&l, around * cos(angle), around * sin(angle), radius * z);
    }
    return l;
}

// Goes inwards to that depth, or as deep as there is. The fourth number is the depth reached.
static vec4 descend(const relief *r, vec4 at, float depth) {
    float reached = -relief_distance(r, at);
    float stride = RELIEF_STEP;
    for (int i = 0; i < MAX_DESCENTS && depth - reached > 0.01f; i++) {
        vec4 next = at - form_normal(r->distances, r->shape, at) * min(stride, depth - reached);
        float deeper = -relief_distance(r, next);
        if (deeper > reached) {
            at = next;
            reached = deeper;
        } else {
            stride /= 2;
        }
    }
    return with_fourth(at, reached);
}

static vector vector_at(vec4 at) {
    return (vector){at[0], at[1], at[2]};
}

static size_t nearest_node(const relief *r, vec4 at) {
    vec4 place = (at + r->shape.half_size) / RELIEF_STEP + 0.5f;
    return relief_index(r, (int)place[0], (int)place[1], (int)place[2]);
}

// Takes a point unless one has been taken near it.
static void offer_point(lining *l, const relief *r, bool *is_taken, vec4 at) {
    if (is_taken[nearest_node(r, at)])
        return;
    add_point(l, at[0], at[1], at[2]);
    vector center = vector_at(at);
    node_box box = relief_nodes_near(r, &center, 1, least_gap);
    for_each_node (x, y, z, box) {
        if (vector_length(vector_minus(relief_node(r, x, y, z), center)) < least_gap)
            is_taken[relief_index(r, x, y, z)] = true;
    }
}

lining lining_of_relief(relief *r, double depth) {
    lining l = {0};
    lining shallow = {0};
    bool *is_taken = allocate(relief_node_count(r), sizeof *is_taken);
    node_box all = relief_all_nodes(r);
    for_each_node (x, y, z, all) {
        float distance = r->distances[relief_index(r, x, y, z)];
        if (distance < -RELIEF_STEP || distance > 0.52f * RELIEF_STEP)
            continue;
        vector node = relief_node(r, x, y, z);
        vec4 at = descend(r, vec4(node.x, node.y, node.z, 0), (float)depth);
        offer_point(&l, r, is_taken, at);
        if (at[3] < depth - 0.15)
            add_point(&shallow, at[0], at[1], at[2]);
    }

    for (int i = 0; i < shallow.count; i++)
        relief_add_segment(r, vector_at(shallow.points[i]), vector_at(shallow.points[i]), depth);
    free(shallow.points);
    free(is_taken);
    return l;
}
