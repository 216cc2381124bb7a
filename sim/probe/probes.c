// Probes over a shape are measured on the device, from the images that the solver declares. The
// others are worked out here, from the stage and from those.

#include "sim/probe/probes.h"

#include <stdlib.h>

#include "sim/outlines.h"
#include "sim/probe/patches.h"

enum {
    MAX_PATCHES = 4 * SCENE_MAX_OBJECTS,
    MAX_PATCHES_PER_PROBE = 1024,
    MAX_FIELDS = 8,
};

typedef struct planned_probe {
    size_t object;
    patch_range patches;
    double cell_area;   // For an integral.
    size_t operands[2]; // The object that it is of, or the probes of a difference, by their places.
    int depth;          // The longest chain of differences beneath it, itself included.
} planned_probe;

struct probes {
    const stage *stage;
    void *solver;
    outlines outlines;
    patch_list list; // In the order of the fields that they read.
    patch_range by_field[MAX_FIELDS];
    bool needs_patches;
    planned_probe *planned;
    double *values;
    size_t count;
    int deepest;
    patch_list samples;
};

// Density is the same wherever there is fluid, and any field says where that is.
static const struct {
    const char *field;
    int reading;
} measures[] = {
    [MEASURE_INK] = {"dye", READ_SUM},
    [MEASURE_DYE_R] = {"dye", 0},
    [MEASURE_DYE_G] = {"dye", 1},
    [MEASURE_DYE_B] = {"dye", 2},
    [MEASURE_SPEED] = {"velocity", READ_LENGTH},
    [MEASURE_VELOCITY_X] = {"velocity", 0},
    [MEASURE_VELOCITY_Y] = {"velocity", 1},
    [MEASURE_PRESSURE] = {"pressure", 0},
    [MEASURE_DENSITY] = {"velocity", READ_CONSTANT},
    [MEASURE_VORTICITY] = {"vorticity", 0},
};

static const int findings[] = {
    [REDUCE_MEAN] = FIND_SUM,     [REDUCE_MIN] = FIND_SMALLEST,         [REDUCE_MAX] = FIND_LARGEST,
    [REDUCE_INTEGRAL] = FIND_SUM, [REDUCE_FRACTION] = FIND_COUNT_ABOVE,
};

static const kind *kind_of(const probes *p) {
    return p->stage->scene->kind;
}

static const object *object_of(const probes *p, const planned_probe *planned) {
    return &p->stage->scene->objects[planned->object];
}

static size_t field_of(const probes *p, measure what) {
    CHECK(what < COUNT_OF(measures));
    for (size_t i = 0; i < kind_of(p)->field_count; i++) {
        if (strcmp(kind_of(p)->fields[i].name, measures[what].field) == 0)
            return i;
    }
    check_failed(__FILE__, __LINE__, "a kind has the field of each measure that it takes");
}

static field_image image_of(const probes *p, size_t field_index) {
    return kind_of(p)->solver->image(p->solver, field_index);
}

probes *probes_create(const stage *where, void *solver, arena *memory) {
    CHECK(where->scene->kind->field_count <= MAX_FIELDS);
    probes *p = allocate(1, sizeof *p);
    p->stage = where;
    p->solver = solver;
    outlines_create(&p->outlines, memory);
    patches_create(&p->list, memory);
    patches_create(&p->samples, memory);
    return p;
}

void probes_destroy(probes *p) {
    if (!p)
        return;
    outlines_destroy(&p->outlines);
    patches_destroy(&p->list);
    patches_destroy(&p->samples);
    free(p->planned);
    free(p->values);
    free(p);
}

// Planning

static outline_use choose_outline(const void *context, const object *o) {
    if (o->type != OBJECT_PROBE || o->probe.source != PROBE_SHAPE)
        return (outline_use){0};
    lattice l = image_of(context, field_of(context, o->probe.measure)).view.cells;
    return (outline_use){l.columns, l.rows, false};
}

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
    outlines_apply(&p->outlines, description, choose_outline, p, b);
    p->needs_patches = true;
}

void probes_note_motion(probes *p) {
    for (size_t i = 0; i < p->count; i++)
        p->needs_patches |= placement_is_moving(&p->stage->placements[p->planned[i].object]);
}

static bool is_in_world(const probes *p, double x, double y) {
    const double *size = p->stage->scene->size;
    return x >= 0 && x <= size[0] && y >= 0 && y <= size[1];
}

static probe_patch patch_for(const probes *p, measure what) {
    return (probe_patch){
        .reading = measures[what].reading,
        .constant = p->stage->scene->params.grid.density,
    };
}

static void plan_patches(probes *p, planned_probe *planned, field_image image) {
    const object *o = object_of(p, planned);
    lattice l = image.view.cells;
    probe_patch whole = patch_for(p, o->probe.measure);
    whole.outline = outlines_figure(&p->outlines, p->stage, planned->object, image.cell_size);
    whole.reach = figure_window(whole.outline, 0, image.cell_size, l.columns, l.rows);
    whole.finding = findings[o->probe.reduce];
    whole.is_point = o->shape.type == SHAPE_POINT;
    whole.threshold = o->probe.threshold;

    vector at = p->stage->placements[planned->object].now.position;
    planned->patches.first = p->list.count;
    if (!whole.is_point)
        patches_add_area(&p->list, whole, min(MAX_PATCHES / (int)p->count, MAX_PATCHES_PER_PROBE));
    else if (is_in_world(p, at.x, at.y))
        patches_add(&p->list, whole);
    planned->patches.count = p->list.count - planned->patches.first;
    planned->cell_area = (double)image.cell_size.x * image.cell_size.y *
                         outlines_shrinkage(&p->outlines, p->stage, planned->object, whole.outline);
}

static void plan_all_patches(probes *p, batch *b) {
    p->list.count = 0;
    for (size_t field_index = 0; field_index < kind_of(p)->field_count; field_index++) {
        size_t first = p->list.count;
        for (size_t i = 0; i < p->count; i++) {
            const probe *own = &object_of(p, &p->planned[i])->probe;
            if (own->source == PROBE_SHAPE && field_of(p, own->measure) == field_index)
                plan_patches(p, &p->planned[i], image_of(p, field_index));
        }
        p->by_field[field_index] = (patch_range){first, p->list.count - first};
    }
    patches_upload(&p->list, b);
    p->needs_patches = false;
}

// Reading

static void record_field(probes *p, patch_list *list, patch_range range, size_t field_index,
                         batch *b) {
    if (range.count == 0)
        return;
    kind_of(p)->solver->develop(p->solver, field_index, b);
    patches_measure(list, range, image_of(p, field_index), p->outlines.pool.buffer, b);
}

void probes_record(probes *p, batch *b) {
    if (p->needs_patches)
        plan_all_patches(p, b);
    for (size_t i = 0; i < kind_of(p)->field_count; i++)
        record_field(p, &p->list, p->by_field[i], i, b);
    patches_download(&p->list, b);
    kind_of(p)->solver->record_loads(p->solver, b);
}

static double read_object(const probes *p, size_t index, measure what) {
    vector at = p->stage->placements[index].now.position;
    if (what == MEASURE_POSITION_X || what == MEASURE_POSITION_Y)
        return what == MEASURE_POSITION_X ? at.x : at.y;
    load found = kind_of(p)->solver->load_on(p->solver, index);
    return what == MEASURE_TORQUE_Z ? found.torque : found.force[what == MEASURE_FORCE_Y];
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
        return patches_combine(&p->list, planned->patches, own->reduce, planned->cell_area);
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
    probe_patch point = patch_for(p, what);
    point.is_point = true;
    p->samples.count = 0;
    for (size_t i = 0; i < count; i++) {
        point.outline.center = vec2(points[i][0], points[i][1]);
        patches_add(&p->samples, point);
    }
    patches_upload(&p->samples, b);
    record_field(p, &p->samples, (patch_range){0, count}, field_of(p, what), b);
    patches_download(&p->samples, b);
}

void probes_collect_samples(const probes *p, const double (*points)[3], size_t count,
                            double *values) {
    for (size_t i = 0; i < count; i++)
        values[i] = is_in_world(p, points[i][0], points[i][1])
                        ? patches_combine(&p->samples, (patch_range){i, 1}, REDUCE_MEAN, 0)
                        : NAN;
}
