#include "sim/swarm/props.h"

#include <stdlib.h>

#include "sim/course.h"
#include "sim/particles/relief.h"
#include "sim/particles/vectors.h"
#include "sim/swarm/swarm_parts.h"

// A flat world's boxes are this deep, so that only x and y count.
static const float endless = 1e6f;
// Half the thickness of the thinnest obstacle, in grains.
static const double least_half_size = 0.5;
// A relief rounds corners off, and blurs a sheet. An obstacle that has one is widened by this.
static const double relief_widening = 1;

// An object's shape in grains, wherever it is placed.
typedef struct casting {
    size_t object;
    shape drawn; // Only its sizes and its digest may be read: the scene that had it may be gone.
    bool is_solid;
    relief relief; // It has no distances if it is a box or a ball.
    int first_node;
    double reach;
    double widening;
} casting;

static bool is_prop(const object *o) {
    return o->type == OBJECT_OBSTACLE ||
           (o->type == OBJECT_PROBE && o->probe.source == PROBE_SHAPE);
}

static bool is_round(const shape *s) {
    return s->type == SHAPE_POINT || s->type == SHAPE_CIRCLE;
}

static bool needs_relief(const shape *s) {
    return !is_round(s) && s->type != SHAPE_BOX;
}

// Half the box around it.
static vector extent_of(const scene *description, const object *o) {
    double least = o->type == OBJECT_OBSTACLE ? least_half_size : 0;
    double halves[3] = {0};
    for (int axis = 0; axis < description->dimensions; axis++)
        halves[axis] =
            fmax((o->shape.half_size[axis] + o->shape.radius) / swarm_grain(description), least);
    return vector_of(halves);
}

double prop_relief_nodes(const scene *description, const object *o) {
    if (!is_prop(o) || !needs_relief(&o->shape))
        return 0;
    vector half = extent_of(description, o);
    return relief_nodes_across(half.x) * relief_nodes_across(half.y) *
           (description->dimensions == 3 ? relief_nodes_across(half.z) : 1);
}

static casting cast_anew(const scene *description, const object *o) {
    vector half = extent_of(description, o);
    double scale = 1 / swarm_grain(description);
    casting made = {
        .drawn = o->shape, .is_solid = o->type == OBJECT_OBSTACLE, .reach = vector_length(half)};
    if (is_round(&o->shape)) {
        made.reach = half.x;
        made.relief.shape.half_size = vec4(0, 0, 0, half.x);
    } else if (o->shape.type == SHAPE_BOX) {
        made.relief.shape.half_size =
            vec4(half.x, half.y, description->dimensions == 3 ? half.z : endless, 0);
    } else {
        made.relief = relief_create(half, description->dimensions);
        relief_draw(&made.relief, &o->shape, scale, o->shape.radius * scale);
        if (made.is_solid) {
            relief_extend(&made.relief);
            made.widening = relief_widening;
            made.reach += made.widening;
        }
    }
    return made;
}

// It takes a relief that the old castings had from there.
static casting cast(const scene *description, const object *o, casting *old, int old_count) {
    for (int i = 0; i < old_count && needs_relief(&o->shape); i++) {
        if (old[i].relief.distances && old[i].is_solid == (o->type == OBJECT_OBSTACLE) &&
            shapes_are_alike(&old[i].drawn, &o->shape)) {
            casting kept = old[i];
            old[i].relief.distances = NULL;
            return kept;
        }
    }
    casting made = cast_anew(description, o);
    made.first_node = -1;
    return made;
}

static void free_castings(casting *all, int count) {
    for (int i = 0; i < count; i++)
        free(all[i].relief.distances);
    free(all);
}

static void fill_pool(props *p, batch *b) {
    size_t length = 0;
    bool has_changed = false;
    for (casting *c = p->castings; c < p->castings + p->count; c++) {
        has_changed |= c->relief.distances && c->first_node != (int)length;
        c->first_node = (int)length;
        length += relief_node_count(&c->relief);
    }
    if (!has_changed)
        return;
    p->pool = reallocate(p->pool, length, sizeof *p->pool);
    for (const casting *c = p->castings; c < p->castings + p->count; c++) {
        if (c->relief.distances)
            memcpy(&p->pool[c->first_node], c->relief.distances,
                   relief_node_count(&c->relief) * sizeof *p->pool);
    }
    store_upload(&p->device_pool, p->pool, length, b);
}

props props_create(const stage *where, arena *memory) {
    return (props){
        .stage = where,
        .device_props = store_create(memory, 16, sizeof(prop)),
        .device_pool = store_create(memory, 16, sizeof(float)),
    };
}

void props_destroy(props *p) {
    free_castings(p->castings, p->count);
    free(p->posed);
    free(p->prop_of);
    free(p->pool);
    store_destroy(&p->device_props);
    store_destroy(&p->device_pool);
}

static void enrol(props *p, object_type type, casting *old, int old_count) {
    const scene *description = p->stage->scene;
    for (size_t i = 0; i < description->object_count; i++) {
        const object *o = &description->objects[i];
        if (o->type != type || !is_prop(o))
            continue;
        p->prop_of[i] = p->count;
        p->castings[p->count] = cast(description, o, old, old_count);
        p->castings[p->count++].object = i;
    }
}

void props_apply(props *p, batch *b) {
    size_t object_count = p->stage->scene->object_count;
    casting *old = p->castings;
    int old_count = p->count;
    p->castings = allocate(object_count, sizeof *p->castings);
    p->posed = reallocate(p->posed, object_count, sizeof *p->posed);
    p->prop_of = reallocate(p->prop_of, object_count, sizeof *p->prop_of);
    p->count = 0;
    enrol(p, OBJECT_OBSTACLE, old, old_count);
    p->obstacle_count = p->count;
    enrol(p, OBJECT_PROBE, old, old_count);
    free_castings(old, old_count);
    fill_pool(p, b);
}

void props_pose(props *p, batch *b) {
    double scale = 1 / swarm_grain(p->stage->scene);
    double rate = 1 / stage_step_seconds(p->stage);
    for (int i = 0; i < p->count; i++) {
        const casting *c = &p->castings[i];
        pose now = p->stage->placements[c->object].now;
        pose before = p->stage->placements[c->object].state.before;
        vector shift = vector_times(vector_minus(now.position, before.position), scale);
        p->posed[i] = (prop){
            .shape = c->relief.shape,
            .center = vec4_of(vector_times(now.position, scale), c->reach + vector_length(shift)),
            .turn = turn_of(now.rotation),
            .velocity = vec4_of(vector_times(shift, rate), c->widening),
            .spin = vec4_of(vector_times(turn_between(before.rotation, now.rotation), rate), 0),
        };
        p->posed[i].shape.first = c->first_node;
    }
    store_upload(&p->device_props, p->posed, (size_t)p->count, b);
}
