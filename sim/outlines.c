#include "sim/outlines.h"

#include <stdlib.h>

#include "sim/course.h"
#include "sim/thin_parts.h"

// Keeps a figure's side off the centres that it must cover.
static const double slack = 1.001;

typedef struct outline {
    uint64_t digest;
    shape_type type;
    outline_use use;
    size_t first;
    size_t length;    // In the pool. Zero for a shape that needs none.
    double thickness; // Of a polygon: twice its area over its perimeter.
} outline;

void outlines_create(outlines *o, arena *memory) {
    *o = (outlines){.pool = store_create(memory, 1024, sizeof(float))};
}

void outlines_destroy(outlines *o) {
    store_destroy(&o->pool);
    free(o->numbers);
    free(o->entries);
}

// The pool

static double polygon_thickness(const json_t *points) {
    double twice_area = 0;
    double perimeter = 0;
    for (size_t i = 0; i < json_array_size(points); i++) {
        size_t next = (i + 1) % json_array_size(points);
        double x = point_coordinate(points, i, 0);
        double y = point_coordinate(points, i, 1);
        double right = point_coordinate(points, next, 0) - x;
        double up = point_coordinate(points, next, 1) - y;
        twice_area += x * up - y * right;
        perimeter += hypot(right, up);
    }
    return perimeter > 0 ? fabs(twice_area) / perimeter : 0;
}

static outline plan(const shape *s, outline_use use, size_t first) {
    outline planned = {s->digest, s->type, use, .first = first};
    if (use.columns == 0)
        return planned;
    if (s->type == SHAPE_IMAGE)
        planned.length = (size_t)use.columns * (size_t)use.rows * (use.takes_colours ? 4 : 1);
    if (s->type == SHAPE_LINE || s->type == SHAPE_POLYGON)
        planned.length = 2 * json_array_size(s->points);
    if (s->type == SHAPE_POLYGON)
        planned.thickness = polygon_thickness(s->points);
    return planned;
}

static bool has_same_numbers(const outline *a, const outline *b) {
    return a->digest == b->digest && a->type == b->type && a->length == b->length &&
           a->use.columns == b->use.columns && a->use.takes_colours == b->use.takes_colours;
}

static bool has_same_pool(const outlines *o, const outline *entries, size_t count) {
    size_t old = 0;
    for (size_t i = 0;; i++, old++) {
        while (i < count && entries[i].length == 0)
            i++;
        while (old < o->count && o->entries[old].length == 0)
            old++;
        if (i == count || old == o->count)
            return i == count && old == o->count;
        if (!has_same_numbers(&entries[i], &o->entries[old]))
            return false;
    }
}

static void write_picture(const outlines *o, const outline *entry, const shape *s, float *numbers) {
    for (size_t i = 0; i < o->count; i++) {
        if (has_same_numbers(entry, &o->entries[i])) {
            memcpy(numbers, &o->numbers[o->entries[i].first], entry->length * sizeof *numbers);
            return;
        }
    }
    outline_use use = entry->use;
    if (use.takes_colours) {
        picture_colours(s->picture, use.columns, use.rows, numbers);
    } else {
        picture_coverage(s->picture, s->is_inverted, use.columns, use.rows, numbers);
        thicken_thin_parts(s->picture, s->is_inverted, use.columns, use.rows, numbers);
    }
}

static void write_numbers(const outlines *o, const outline *entry, const shape *s, float *numbers) {
    if (s->type == SHAPE_IMAGE && entry->length > 0)
        write_picture(o, entry, s, numbers);
    for (size_t i = 0; i < entry->length && s->type != SHAPE_IMAGE; i++)
        numbers[i] = point_coordinate(s->points, i / 2, i % 2) - s->center[i % 2];
}

static void fill_pool(outlines *o, const scene *description, const outline *entries, size_t length,
                      batch *b) {
    // The device's limit is met first, so it guards the host's memory too.
    store_reserve(&o->pool, length, b);
    if (batch_failure(b))
        return;
    float *numbers = allocate(length, sizeof *numbers);
    for (size_t i = 0; i < description->object_count; i++)
        write_numbers(o, &entries[i], &description->objects[i].shape, &numbers[entries[i].first]);
    free(o->numbers);
    o->numbers = numbers;
    store_upload(&o->pool, numbers, length, b);
}

bool outlines_apply(outlines *o, const scene *description, outline_chooser *choose,
                    const void *context, batch *b) {
    size_t count = description->object_count;
    outline *entries = allocate(count, sizeof *entries);
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        const object *each = &description->objects[i];
        entries[i] = plan(&each->shape, choose(context, each), length);
        length += entries[i].length;
    }

    bool has_changed = !has_same_pool(o, entries, count);
    if (has_changed)
        fill_pool(o, description, entries, length, b);
    free(o->entries);
    o->entries = entries;
    o->count = count;
    return has_changed;
}

// Figures

// Half the greatest distance, along a direction, between two centres that are neighbours.
static double half_cell_along(vec2 cell_size, double x, double y) {
    return slack * 0.5 * fmax(fabs(x) * cell_size.x, fabs(y) * cell_size.y);
}

figure outlines_figure(const outlines *o, const stage *where, size_t index, vec2 cell_size) {
    const shape *s = &where->scene->objects[index].shape;
    const outline *entry = &o->entries[index];
    vector at = where->placements[index].now.position;
    double angle = where->placements[index].now.rotation.z;
    if (s->type == SHAPE_POINT || s->type == SHAPE_CIRCLE)
        return (figure){
            .center = {at.x, at.y},
            .axis.x = 1,
            .radius = fmax(s->radius, slack * 0.5 * hypotf(cell_size.x, cell_size.y)),
        };

    figure f = {
        .center = {at.x, at.y},
        .axis = {cos(angle), sin(angle)},
        .half_size = {s->half_size[0], s->half_size[1]},
    };
    if (s->type == SHAPE_BOX) {
        f.half_size.x = fmax(f.half_size.x, half_cell_along(cell_size, f.axis.x, f.axis.y));
        f.half_size.y = fmax(f.half_size.y, half_cell_along(cell_size, f.axis.y, f.axis.x));
        return f;
    }

    f.first = (int)entry->first;
    if (s->type == SHAPE_IMAGE) {
        f.form = FIGURE_PICTURE;
        f.count = entry->use.columns;
        f.rows = entry->use.rows;
    } else {
        f.form = s->type == SHAPE_LINE ? FIGURE_LINE : FIGURE_POLYGON;
        f.count = (int)entry->length / 2;
        f.radius = fmax(s->radius, half_cell_along(cell_size, 1, 1) - entry->thickness / 2);
    }
    return f;
}

double outlines_shrinkage(const outlines *o, const stage *where, size_t index, figure f) {
    const shape *s = &where->scene->objects[index].shape;
    double thickness = o->entries[index].thickness;
    switch (s->type) {
    case SHAPE_CIRCLE:
        return s->radius / f.radius * s->radius / f.radius;
    case SHAPE_BOX:
        return s->half_size[0] / f.half_size.x * s->half_size[1] / f.half_size.y;
    case SHAPE_LINE:
        return s->radius / f.radius;
    case SHAPE_POLYGON:
        return thickness / (thickness + 2 * f.radius);
    default:
        return 1;
    }
}
