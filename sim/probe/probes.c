// Probes over a shape are measured on the device, by the solver's gauges. The others are worked out
// here, from the stage and from those.

#include "sim/probe/probes.h"

#include <stdlib.h>

typedef struct planned_probe {
    size_t object;
    size_t operands[2]; // The object that it is of, or the probes of a difference, by their places.
    int depth;          // The longest chain of differences beneath it, itself included.
} planned_probe;

struct probes {
    const stage *stage;
    const solver_type *type;
    void *solver;
    void *gauges;
    bool has_moved; // Since they were last recorded.
    planned_probe *planned;
    double *values;
    size_t count;
    int deepest;
};

static const object *object_of(const probes *p, const planned_probe *planned) {
    return &p->stage->scene->objects[planned->object];
}

probes *probes_create(const stage *where, void *solver, arena *memory) {
    probes *p = allocate(1, sizeof *p);
    p->stage = where;
    p->type = where->scene->kind->solver;
    p->solver = solver;
    p->gauges = p->type->gauges->create(where, solver, memory);
    return p;
}

void probes_destroy(probes *p) {
    if (!p)
        return;
    p->type->gauges->destroy(p->gauges);
    free(p->planned);
    free(p->values);
    free(p);
}

// Planning

static int compare_objects(const void *a, const void *b) {
    size_t first = ((const planned_probe *)a)->object;
    size_t second = ((const planned_probe *)b)->object;
    return (first > second) - (first < second);
}

static size_t find_object(const probes *p, const char *name) {
    const object *found = scene_find(p->stage->scene, name);
    CHECK(found);
    return (size_t)(found - p->stage->scene->objects);
}

static size_t find_probe(const probes *p, const char *name) {
    planned_probe wanted = {.object = find_object(p, name)};
    const planned_probe *found =
        bsearch(&wanted, p->planned, p->count, sizeof wanted, compare_objects);
    CHECK(found);
    return (size_t)(found - p->planned);
}

static int link_operands(probes *p, planned_probe *planned) {
    const probe *own = &object_of(p, planned)->probe;
    if (own->source == PROBE_OBJECT)
        planned->operands[0] = find_object(p, own->operands[0]);
    if (own->source != PROBE_DIFFERENCE || planned->depth > 0)
        return planned->depth;

    for (int i = 0; i < 2; i++) {
        planned->operands[i] = find_probe(p, own->operands[i]);
        planned->depth =
            max(planned->depth, 1 + link_operands(p, &p->planned[planned->operands[i]]));
    }
    return planned->depth;
}

void probes_apply(probes *p, batch *b) {
    const scene *description = p->stage->scene;
    p->planned = reallocate(p->planned, description->object_count, sizeof *p->planned);
    p->values = reallocate(p->values, description->object_count, sizeof *p->values);
    p->count = 0;
    for (size_t i = 0; i < description->object_count; i++) {
        if (description->objects[i].type == OBJECT_PROBE)
            p->planned[p->count++] = (planned_probe){.object = i};
    }

    p->deepest = 0;
    for (size_t i = 0; i < p->count; i++)
        p->deepest = max(p->deepest, link_operands(p, &p->planned[i]));
    p->type->gauges->apply(p->gauges, b);
    p->has_moved = true;
}

void probes_note_motion(probes *p) {
    for (size_t i = 0; i < p->count; i++)
        p->has_moved |= placement_is_moving(&p->stage->placements[p->planned[i].object]);
}

// Reading

void probes_record(probes *p, batch *b) {
    p->type->gauges->record(p->gauges, p->has_moved, b);
    p->has_moved = false;
    if (p->type->record_loads)
        p->type->record_loads(p->solver, b);
}

static double read_object(const probes *p, size_t index, measure what) {
    if (what == MEASURE_FLOW || what == MEASURE_LEVEL)
        return p->type->read_object(p->solver, index, what);
    int axis = (int)(what - MEASURE_POSITION_X) % 3;
    if (what < MEASURE_FORCE_X)
        return vector_part(p->stage->placements[index].now.position, axis);
    load found = p->type->load_on(p->solver, index);
    return vector_part(what < MEASURE_TORQUE_X ? found.force : found.torque, axis);
}

static double read_input(const probes *p, const planned_probe *planned) {
    const probe *own = &object_of(p, planned)->probe;
    double steps = p->stage->placements[planned->object].state.steps_since_input;
    double fresh_steps = own->stale_seconds / stage_step_seconds(p->stage);
    return own->stale_seconds > 0 && steps > fresh_steps + 1e-6 ? NAN : own->input;
}

static double read_probe(const probes *p, const planned_probe *planned) {
    const probe *own = &object_of(p, planned)->probe;
    const scene *description = p->stage->scene;
    switch (own->source) {
    case PROBE_SHAPE:
        return p->type->gauges->read(p->gauges, planned->object);
    case PROBE_OBJECT:
        return read_object(p, planned->operands[0], own->measure);
    case PROBE_TIME:
        return (double)p->stage->steps / description->substeps / description->tick_rate;
    case PROBE_DIFFERENCE:
        return p->values[planned->operands[0]] - p->values[planned->operands[1]];
    default:
        return read_input(p, planned);
    }
}

const double *probes_collect(probes *p, size_t *count) {
    for (int depth = 0; depth <= p->deepest; depth++) {
        for (size_t i = 0; i < p->count; i++) {
            if (p->planned[i].depth == depth)
                p->values[i] = read_probe(p, &p->planned[i]);
        }
    }
    *count = p->count;
    return p->values;
}

void probes_record_samples(probes *p, measure what, const double (*points)[3], size_t count,
                           batch *b) {
    CHECK(count <= SIM_MAX_SAMPLES);
    p->type->gauges->record_samples(p->gauges, what, points, count, b);
}

void probes_collect_samples(const probes *p, const double (*points)[3], size_t count,
                            double *values) {
    for (size_t i = 0; i < count; i++)
        values[i] = stage_contains(p->stage, vector_of(points[i]))
                        ? p->type->gauges->read_sample(p->gauges, i)
                        : NAN;
}
