#include "sim/liquid/mould.h"

#include <stdlib.h>

#include "sim/course.h"

// A flat world's boxes are this deep, so that only x and y count.
static const float endless = 1e6f;
static const double least_half_size = 0.5;
// A drain or a probe that is a ball or a line reaches the nearest particles, even from a wall.
static const double least_reach = 0.9;
// With its particles this far out, a tank leaves a fill's lattice at the density of rest.
static const double flat_tank_depth = 0.695;
static const double spatial_tank_depth = 0.655;

enum {
    LEAST_SAMPLES_ACROSS = 40
};

bool is_solid_in_liquid(const object *o) {
    return o->type == OBJECT_OBSTACLE || o->type == OBJECT_GATE || o->type == OBJECT_BODY;
}

static bool is_round(const shape *s) {
    return s->type == SHAPE_POINT || s->type == SHAPE_CIRCLE;
}

static double thinnest_half(const scene *description, const object *o) {
    return is_solid_in_liquid(o) ? wall_depth(description->dimensions == 2) : least_half_size;
}

static double least_radius_of(const scene *description, const object *o) {
    bool must_reach = o->type == OBJECT_DRAIN || o->type == OBJECT_PROBE;
    return must_reach ? least_reach : thinnest_half(description, o);
}

static double radius_of(const scene *description, const object *o) {
    bool has_radius = is_round(&o->shape) || o->shape.type == SHAPE_LINE;
    double drawn = o->shape.radius / description->settings.liquid.spacing;
    return has_radius ? fmax(drawn, least_radius_of(description, o)) : 0;
}

static vector extent_of(const scene *description, const object *o) {
    double halves[3] = {0};
    for (int axis = 0; axis < description->dimensions; axis++) {
        double drawn = o->shape.half_size[axis] / description->settings.liquid.spacing;
        halves[axis] = fmax(drawn + radius_of(description, o), thinnest_half(description, o));
    }
    return vector_of(halves);
}

static vector grown(vector half_size, double by) {
    return vector_plus(half_size, (vector){by, by, by});
}

mould *mould_create(const scene *description, const object *o) {
    int dimensions = description->dimensions;
    double depth = wall_depth(dimensions == 2);
    mould *m = allocate(1, sizeof *m);
    m->drawn = o->shape;
    m->is_solid = is_solid_in_liquid(o);
    m->radius = radius_of(description, o);
    m->extent = extent_of(description, o);
    m->reach = is_round(&o->shape) ? m->extent.x : vector_length(m->extent);

    if (is_round(&o->shape)) {
        m->relief.shape.half_size = vec4(0, 0, 0, m->reach);
        m->lining = m->is_solid ? lining_of_ball(m->reach - depth, dimensions) : m->lining;
    } else if (o->shape.type == SHAPE_BOX) {
        m->relief.shape.half_size =
            vec4(m->extent.x, m->extent.y, dimensions == 3 ? m->extent.z : endless, 0);
        m->lining = m->is_solid ? lining_of_box(grown(m->extent, -depth), dimensions) : m->lining;
    } else {
        m->relief = relief_create(m->extent, dimensions);
        relief_draw(&m->relief, &o->shape, 1 / description->settings.liquid.spacing, m->radius);
        m->lining = m->is_solid ? lining_of_relief(&m->relief, depth) : m->lining;
        m->reach += m->is_solid ? depth : 0;
    }
    return m;
}

static vector tank_extent(const scene *description) {
    return vector_times(vector_of(description->size), 0.5 / description->settings.liquid.spacing);
}

mould *mould_create_tank(const scene *description) {
    mould *m = allocate(1, sizeof *m);
    double depth = description->dimensions == 2 ? flat_tank_depth : spatial_tank_depth;
    m->extent = tank_extent(description);
    m->lining = lining_of_box(grown(m->extent, depth), description->dimensions);
    return m;
}

void mould_destroy(mould *m) {
    if (!m)
        return;
    free(m->relief.distances);
    free(m->lining.points);
    free(m);
}

bool mould_fits(const mould *m, const scene *description, const object *o) {
    return m->is_solid == is_solid_in_liquid(o) && m->radius == radius_of(description, o) &&
           shapes_are_alike(&m->drawn, &o->shape);
}

// By the midpoint rule, which is exact for a box's volume.
static bulk measure_bulk(const mould *m, int dimensions) {
    vector half = m->extent;
    node_box samples = {.end = {1, 1, 1}};
    vector cell = {1, 1, 1};
    if (m->relief.distances) {
        half = vector_times(relief_node(&m->relief, 0, 0, 0), -1);
        samples = relief_all_nodes(&m->relief);
    }
    for (int axis = 0; axis < dimensions; axis++)
        samples.end[axis] = max(samples.end[axis], LEAST_SAMPLES_ACROSS);
    cell.x = 2 * half.x / samples.end[0];
    cell.y = 2 * half.y / samples.end[1];
    cell.z = dimensions == 3 ? 2 * half.z / samples.end[2] : 0;

    double count = 0;
    vector sum = {0};
    vector products[3] = {0};
    for_each_node (x, y, z, samples) {
        vector at = {(x + 0.5) * cell.x - half.x, (y + 0.5) * cell.y - half.y,
                     (z + 0.5) * cell.z - half.z};
        double distance = relief_distance(&m->relief, vec4(at.x, at.y, at.z, 0));
        // A relief's faces may lie anywhere among the samples, so those near them count in part.
        double share =
            m->relief.distances ? fmin(fmax(0.5 - distance / RELIEF_STEP, 0), 1) : distance <= 0;
        count += share;
        sum = vector_along(sum, at, share);
        for (int axis = 0; axis < 3; axis++)
            products[axis] = vector_along(products[axis], at, share * vector_part(at, axis));
    }

    double each = cell.x * cell.y * (dimensions == 3 ? cell.z : 1);
    bulk found = {.volume = count * each, .center = vector_times(sum, 1 / fmax(count, 1e-9))};
    for (int axis = 0; axis < 3; axis++)
        products[axis] = vector_along(products[axis], sum, -vector_part(found.center, axis));
    double trace = products[0].x + products[1].y + products[2].z;
    for (int axis = 0; axis < 3; axis++) {
        vector diagonal = {axis == 0 ? trace : 0, axis == 1 ? trace : 0, axis == 2 ? trace : 0};
        found.inertia[axis] =
            vector_times(dimensions == 3 ? vector_minus(diagonal, products[axis]) : diagonal, each);
    }
    return found;
}

const bulk *mould_bulk(mould *m, int dimensions) {
    if (m->bulk.volume == 0)
        m->bulk = measure_bulk(m, dimensions);
    return &m->bulk;
}

static double surface_of_box(vector half, int dimensions) {
    if (dimensions == 2)
        return 4 * (half.x + half.y);
    return 8 * (half.x * half.y + half.y * half.z + half.z * half.x);
}

// A relief's lining is bounded by its nodes, however it is folded.
mould_cost mould_estimate(const scene *description, const object *o) {
    vector half = extent_of(description, o);
    mould_cost cost = {0};
    if (is_solid_in_liquid(o))
        cost.wall_particles = surface_of_box(half, description->dimensions);
    if (!is_round(&o->shape) && o->shape.type != SHAPE_BOX)
        cost.relief_nodes = relief_nodes_across(half.x) * relief_nodes_across(half.y) *
                            (description->dimensions == 3 ? relief_nodes_across(half.z) : 1);
    return cost;
}

double mould_estimate_tank(const scene *description) {
    return surface_of_box(grown(tank_extent(description), 1), description->dimensions);
}
