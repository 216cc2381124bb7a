#include "sim/probe/image_gauges.h"

#include <stdlib.h>

#include "sim/kind.h"
#include "sim/outlines.h"
#include "sim/probe/patches.h"

enum {
    MAX_PATCHES = 4 * SCENE_MAX_OBJECTS,
    MAX_PATCHES_PER_PROBE = 1024,
    MAX_FIELDS = 8,
};

typedef struct planned_probe {
    patch_range patches;
    double cell_area; // For an integral.
} planned_probe;

typedef struct gauges {
    const stage *stage;
    void *solver;
    outlines outlines;
    patch_list list; // In the order of the fields that they read.
    patch_range by_field[MAX_FIELDS];
    planned_probe *planned; // For each object.
    int probe_count;
    patch_list samples;
} gauges;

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

static const kind *kind_of(const gauges *g) {
    return g->stage->scene->kind;
}

static bool is_shape_probe(const object *o) {
    return o->type == OBJECT_PROBE && o->probe.source == PROBE_SHAPE;
}

static size_t field_of(const gauges *g, measure what) {
    CHECK(what < COUNT_OF(measures) && measures[what].field);
    for (size_t i = 0; i < kind_of(g)->field_count; i++) {
        if (strcmp(kind_of(g)->fields[i].name, measures[what].field) == 0)
            return i;
    }
    check_failed(__FILE__, __LINE__, "a kind has the field of each measure that it takes");
}

static field_image image_of(const gauges *g, size_t field_index) {
    return kind_of(g)->solver->image(g->solver, field_index);
}

static void *create(const stage *where, void *solver, arena *memory) {
    CHECK(where->scene->kind->field_count <= MAX_FIELDS);
    gauges *g = allocate(1, sizeof *g);
    g->stage = where;
    g->solver = solver;
    outlines_create(&g->outlines, memory);
    patches_create(&g->list, memory);
    patches_create(&g->samples, memory);
    return g;
}

static void destroy(void *context) {
    gauges *g = context;
    outlines_destroy(&g->outlines);
    patches_destroy(&g->list);
    patches_destroy(&g->samples);
    free(g->planned);
    free(g);
}

// Planning

static outline_use choose_outline(const void *context, const object *o) {
    if (!is_shape_probe(o))
        return (outline_use){0};
    lattice l = image_of(context, field_of(context, o->probe.measure)).view.cells;
    return (outline_use){l.columns, l.rows, false};
}

static void apply(void *context, batch *b) {
    gauges *g = context;
    const scene *description = g->stage->scene;
    g->planned = reallocate(g->planned, description->object_count, sizeof *g->planned);
    g->probe_count = 0;
    for (size_t i = 0; i < description->object_count; i++)
        g->probe_count += is_shape_probe(&description->objects[i]);
    outlines_apply(&g->outlines, description, choose_outline, g, b);
}

static probe_patch patch_for(const gauges *g, measure what) {
    return (probe_patch){
        .reading = measures[what].reading,
        .constant = g->stage->scene->params.grid.density,
    };
}

static void plan_patches(gauges *g, size_t index, field_image image) {
    const object *o = &g->stage->scene->objects[index];
    lattice l = image.view.cells;
    probe_patch whole = patch_for(g, o->probe.measure);
    whole.outline = outlines_figure(&g->outlines, g->stage, index, image.cell_size);
    whole.reach = figure_window(whole.outline, 0, image.cell_size, l.columns, l.rows);
    whole.finding = findings[o->probe.reduce];
    whole.is_point = o->shape.type == SHAPE_POINT;
    whole.threshold = o->probe.threshold;

    planned_probe *planned = &g->planned[index];
    planned->patches.first = g->list.count;
    if (!whole.is_point)
        patches_add_area(&g->list, whole, min(MAX_PATCHES / g->probe_count, MAX_PATCHES_PER_PROBE));
    else if (stage_contains(g->stage, g->stage->placements[index].now.position))
        patches_add(&g->list, whole);
    planned->patches.count = g->list.count - planned->patches.first;
    planned->cell_area = (double)image.cell_size.x * image.cell_size.y *
                         outlines_shrinkage(&g->outlines, g->stage, index, whole.outline);
}

static void plan_all_patches(gauges *g, batch *b) {
    const scene *description = g->stage->scene;
    g->list.count = 0;
    for (size_t field_index = 0; field_index < kind_of(g)->field_count; field_index++) {
        size_t first = g->list.count;
        for (size_t i = 0; i < description->object_count; i++) {
            const object *o = &description->objects[i];
            if (is_shape_probe(o) && field_of(g, o->probe.measure) == field_index)
                plan_patches(g, i, image_of(g, field_index));
        }
        g->by_field[field_index] = (patch_range){first, g->list.count - first};
    }
    patches_upload(&g->list, b);
}

// Reading

static void record_field(gauges *g, patch_list *list, patch_range range, size_t field_index,
                         batch *b) {
    if (range.count == 0)
        return;
    if (kind_of(g)->solver->develop)
        kind_of(g)->solver->develop(g->solver, field_index, b);
    patches_measure(list, range, image_of(g, field_index), g->outlines.pool.buffer, b);
}

static void record(void *context, bool has_moved, batch *b) {
    gauges *g = context;
    if (has_moved)
        plan_all_patches(g, b);
    for (size_t i = 0; i < kind_of(g)->field_count; i++)
        record_field(g, &g->list, g->by_field[i], i, b);
    patches_download(&g->list, b);
}

static double read_probe(const void *context, size_t object_index) {
    const gauges *g = context;
    const planned_probe *planned = &g->planned[object_index];
    return patches_combine(&g->list, planned->patches,
                           g->stage->scene->objects[object_index].probe.reduce, planned->cell_area);
}

static void record_samples(void *context, measure what, const double (*points)[3], size_t count,
                           batch *b) {
    gauges *g = context;
    probe_patch point = patch_for(g, what);
    point.is_point = true;
    g->samples.count = 0;
    for (size_t i = 0; i < count; i++) {
        point.outline.center = vec2(points[i][0], points[i][1]);
        patches_add(&g->samples, point);
    }
    patches_upload(&g->samples, b);
    record_field(g, &g->samples, (patch_range){0, count}, field_of(g, what), b);
    patches_download(&g->samples, b);
}

static double read_sample(const void *context, size_t index) {
    const gauges *g = context;
    return patches_combine(&g->samples, (patch_range){index, 1}, REDUCE_MEAN, 0);
}

const gauge_type image_gauges = {
    .create = create,
    .destroy = destroy,
    .apply = apply,
    .record = record,
    .read = read_probe,
    .record_samples = record_samples,
    .read_sample = read_sample,
};
