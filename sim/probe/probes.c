// Each probe is cut into patches of rows, so that a large one keeps a GPU busy. The device reduces
// each patch to four numbers, and those are all that is read back.

#include "sim/probe/probes.h"

#include <stdlib.h>

#include "shaders/probe/kernels.h"
#include "sim/figures.h"

enum {
    MAX_PATCHES = 4 * SCENE_MAX_OBJECTS,
    MAX_PATCHES_PER_PROBE = 1024,
    CELLS_PER_PATCH = 2048,
    MAX_FIELDS = 8,
};

// Patches, on the host and on the device.
typedef struct patch_list {
    probe_patch *patches;
    vec4 *results;
    size_t count;
    size_t capacity;
    buffer *device_patches;
    buffer *device_results;
} patch_list;

typedef struct patch_range {
    size_t first;
    size_t count;
} patch_range;

typedef struct planned_probe {
    patch_range patches;
    reduction reduce;
    double cell_area; // For an integral.
} planned_probe;

struct probes {
    const kind *kind;
    const void *solver;
    patch_list list; // In the order of the fields that they read.
    patch_range by_field[MAX_FIELDS];
    planned_probe *planned;
    double *values;
    size_t count;
    patch_list samples;
};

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
};

static const int findings[] = {
    [REDUCE_MEAN] = FIND_SUM,     [REDUCE_MIN] = FIND_SMALLEST,         [REDUCE_MAX] = FIND_LARGEST,
    [REDUCE_INTEGRAL] = FIND_SUM, [REDUCE_FRACTION] = FIND_COUNT_ABOVE,
};

static size_t field_of(const probes *p, measure what) {
    for (size_t i = 0; i < p->kind->field_count; i++) {
        if (strcmp(p->kind->fields[i].name, measures[what].field) == 0)
            return i;
    }
    check_failed(__FILE__, __LINE__, "a kind has the field of each measure that it takes");
}

static field_image image_of(const probes *p, size_t field_index) {
    return p->kind->solver->image(p->solver, field_index);
}

static void plan_list(patch_list *list, arena *memory, size_t limit) {
    list->device_patches = arena_buffer(memory, limit, sizeof(probe_patch));
    list->device_results = arena_buffer(memory, limit, sizeof(vec4));
}

static void add_patch(patch_list *list, probe_patch added) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        list->patches = reallocate(list->patches, list->capacity, sizeof(probe_patch));
        list->results = reallocate(list->results, list->capacity, sizeof(vec4));
    }
    list->patches[list->count++] = added;
}

static void record_range(patch_list *list, field_image image, patch_range range, batch *b) {
    patch_params params = {image.cell_size, image.view, (int)range.first};
    RUN(b, probe_measure, 1, (int)range.count, &params, .values = image.values,
        .cells = image.cells, .patches = list->device_patches, .results = list->device_results);
}

probes *probes_create(const kind *world_kind, const void *solver, arena *memory) {
    CHECK(world_kind->field_count <= MAX_FIELDS);
    probes *p = allocate(1, sizeof *p);
    p->kind = world_kind;
    p->solver = solver;
    plan_list(&p->list, memory, MAX_PATCHES);
    plan_list(&p->samples, memory, SIM_MAX_SAMPLES);
    return p;
}

void probes_destroy(probes *p) {
    if (!p)
        return;
    free(p->list.patches);
    free(p->list.results);
    free(p->samples.patches);
    free(p->samples.results);
    free(p->planned);
    free(p->values);
    free(p);
}

static bool is_in_world(const scene *description, const double *point) {
    for (int axis = 0; axis < description->dimensions; axis++) {
        if (!(point[axis] >= 0 && point[axis] <= description->size[axis]))
            return false;
    }
    return true;
}

static void cut_into_patches(probes *p, probe_patch whole) {
    int rows = whole.reach.y1 - whole.reach.y0;
    int64_t wanted = (int64_t)rows * (whole.reach.x1 - whole.reach.x0) / CELLS_PER_PATCH + 1;
    int allowed = min(MAX_PATCHES / (int)p->count, MAX_PATCHES_PER_PROBE);
    int count = min(wanted < allowed ? (int)wanted : allowed, rows);
    for (int i = 0; i < count; i++) {
        probe_patch piece = whole;
        piece.reach.y0 = whole.reach.y0 + rows * i / count;
        piece.reach.y1 = whole.reach.y0 + rows * (i + 1) / count;
        add_patch(&p->list, piece);
    }
}

static planned_probe plan_probe(probes *p, const scene *description, const object *o,
                                field_image image) {
    probe_patch whole = {
        .outline = figure_of_shape(&o->shape, image.cell_size),
        .reading = measures[o->probe.measure].reading,
        .finding = findings[o->probe.reduce],
        .is_point = o->shape.type == SHAPE_POINT,
        .threshold = o->probe.threshold,
    };
    lattice l = image.view.cells;
    whole.reach = figure_window(whole.outline, 0, image.cell_size, l.columns, l.rows);

    planned_probe planned = {.patches.first = p->list.count, .reduce = o->probe.reduce};
    planned.cell_area =
        (double)image.cell_size.x * image.cell_size.y * figure_shrinkage(&o->shape, whole.outline);
    if (!whole.is_point)
        cut_into_patches(p, whole);
    else if (is_in_world(description, o->shape.center))
        add_patch(&p->list, whole);
    planned.patches.count = p->list.count - planned.patches.first;
    return planned;
}

void probes_apply(probes *p, const scene *description, batch *b) {
    p->count = 0;
    for (size_t i = 0; i < description->object_count; i++)
        p->count += description->objects[i].type == OBJECT_PROBE;
    p->planned = reallocate(p->planned, p->count, sizeof *p->planned);
    p->values = reallocate(p->values, p->count, sizeof *p->values);

    p->list.count = 0;
    for (size_t field_index = 0; field_index < p->kind->field_count; field_index++) {
        size_t first = p->list.count;
        planned_probe *planned = p->planned;
        for (size_t i = 0; i < description->object_count; i++) {
            const object *o = &description->objects[i];
            if (o->type != OBJECT_PROBE)
                continue;
            if (field_of(p, o->probe.measure) == field_index)
                *planned = plan_probe(p, description, o, image_of(p, field_index));
            planned++;
        }
        p->by_field[field_index] = (patch_range){first, p->list.count - first};
    }
    batch_upload(b, p->list.device_patches, p->list.patches, p->list.count * sizeof(probe_patch));
}

void probes_record(probes *p, batch *b) {
    for (size_t i = 0; i < p->kind->field_count; i++)
        record_range(&p->list, image_of(p, i), p->by_field[i], b);
    batch_download(b, p->list.device_results, p->list.results, p->list.count * sizeof(vec4));
}

static double combine(const planned_probe *planned, const vec4 *results) {
    double sum = 0;
    double cells = 0;
    double largest = -INFINITY;
    for (size_t i = 0; i < planned->patches.count; i++) {
        vec4 found = results[planned->patches.first + i];
        sum += found[0];
        cells += found[1];
        largest = fmax(largest, found[3]);
    }

    if (cells == 0)
        return NAN;
    switch (planned->reduce) {
    case REDUCE_MIN:
        return 0 - largest;
    case REDUCE_MAX:
        return largest;
    case REDUCE_INTEGRAL:
        return sum * planned->cell_area;
    default:
        return sum / cells;
    }
}

const double *probes_collect(probes *p, size_t *count) {
    for (size_t i = 0; i < p->count; i++)
        p->values[i] = combine(&p->planned[i], p->list.results);
    *count = p->count;
    return p->values;
}

void probes_record_samples(probes *p, measure what, const double (*points)[3], size_t count,
                           batch *b) {
    CHECK(count <= SIM_MAX_SAMPLES);
    patch_list *list = &p->samples;
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        add_patch(list, (probe_patch){
                            .outline.center = {points[i][0], points[i][1]},
                            .reading = measures[what].reading,
                            .is_point = true,
                        });
    }
    batch_upload(b, list->device_patches, list->patches, count * sizeof(probe_patch));
    record_range(list, image_of(p, field_of(p, what)), (patch_range){0, count}, b);
    batch_download(b, list->device_results, list->results, count * sizeof(vec4));
}

void probes_collect_samples(const probes *p, const scene *description, const double (*points)[3],
                            size_t count, double *values) {
    for (size_t i = 0; i < count; i++) {
        vec4 found = p->samples.results[i];
        values[i] = found[1] > 0 && is_in_world(description, points[i]) ? found[0] : NAN;
    }
}
