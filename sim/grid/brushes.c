#include "sim/grid/brushes.h"

#include <stdlib.h>

#include "sim/figures.h"

_Static_assert(MAX_BRUSHES >= SIM_MAX_STROKES + SCENE_MAX_OBJECTS, "every brush has a place");

// A narrower dab would fall between the cells. It is widened to this, and adds the same in all.
static const double least_radius_in_cells = 0.7;
// On a shorter line the difference of two error functions is mostly rounding. It becomes a dab.
static const double least_length_in_radii = 0.02;

void brush_list_create(brush_list *list, paint what, const layer *on, arena *memory) {
    *list = (brush_list){.paint = what, .layer = on};
    list->buffer = arena_buffer(memory, MAX_BRUSHES, sizeof(brush));
}

void brush_list_destroy(brush_list *list) {
    free(list->brushes);
}

static void add_brush(brush_list *list, brush added) {
    // The velocity has a face beyond the last cell.
    int extra = list->paint == PAINT_VELOCITY;
    lattice l = list->layer->lattice;
    double margin = added.mode == BRUSH_HOLD ? 0 : (BRUSH_REACH - 1) * added.outline.radius;
    added.reach = figure_window(added.outline, margin, list->layer->cell_size, l.columns + extra,
                                l.rows + extra);
    if (window_is_empty(added.reach))
        return;

    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        list->brushes = reallocate(list->brushes, (size_t)list->capacity, sizeof(brush));
    }
    list->brushes[list->count++] = added;
}

static vec4 value_of(const brush_list *list, const scene *description, const double *velocity,
                     double pull, const double *dye) {
    if (list->paint == PAINT_DYE)
        return vec4(dye[0], dye[1], dye[2], 0);
    double x = 1 / (description->tick_rate * list->layer->cell_size.x);
    double y = 1 / (description->tick_rate * list->layer->cell_size.y);
    return vec4(velocity[0] * x, velocity[1] * y, pull * x, pull * y);
}

// The part of a stroke's line that is within reach of the world. Floats could not place the middle
// of a line that starts far outside it.
static figure line_near_world(const stroke *s, const scene *description, double radius) {
    double way[2] = {s->to[0] - s->at[0], s->to[1] - s->at[1]};
    double reach = 2 * BRUSH_REACH * radius;
    double first = 0;
    double last = 1;
    for (int axis = 0; axis < 2; axis++) {
        if (way[axis] == 0)
            continue;
        double low = (-reach - s->at[axis]) / way[axis];
        double high = (description->size[axis] + reach - s->at[axis]) / way[axis];
        first = fmin(fmax(first, fmin(low, high)), 1);
        last = fmax(fmin(last, fmax(low, high)), 0);
    }

    double middle = 0.5 * (first + last);
    double heading = atan2(way[1], way[0]);
    return (figure){
        .center = {s->at[0] + way[0] * middle, s->at[1] + way[1] * middle},
        .axis = {cos(heading), sin(heading)},
        .half_size.x = 0.5 * fmax(last - first, 0) * hypot(way[0], way[1]),
        .radius = radius,
    };
}

static void add_stroke(brush_list *list, const scene *description, const stroke *s) {
    vec2 cell = list->layer->cell_size;
    double radius = fmax(s->radius, least_radius_in_cells * fmaxf(cell.x, cell.y));
    double strength = s->radius / radius;
    brush added = {.mode = BRUSH_DAB};
    if (s->has_to) {
        added.outline = line_near_world(s, description, radius);
        double length_in_radii = 2 * added.outline.half_size.x / radius;
        if (length_in_radii < least_length_in_radii)
            strength *= length_in_radii;
        else
            added.mode = BRUSH_LINE;
    } else {
        added.outline = (figure){.center = {s->at[0], s->at[1]}, .axis.x = 1, .radius = radius};
        strength *= strength;
    }

    vec4 value = value_of(list, description, s->velocity, s->pull, s->dye) * (float)strength;
    added.value = value;
    if (value[0] != 0 || value[1] != 0 || value[2] != 0)
        add_brush(list, added);
}

static void add_emitter(brush_list *list, const scene *description, const object *o) {
    const emitter *e = &o->emitter;
    if (o->opening == 0 || !(list->paint == PAINT_DYE ? e->has_dye : e->has_velocity))
        return;
    add_brush(list,
              (brush){
                  .value = value_of(list, description, e->velocity, 0, e->dye) * (float)o->opening,
                  .outline = figure_of_shape(&o->shape, list->layer->cell_size),
                  .mode = BRUSH_HOLD,
              });
}

void brush_list_fill(brush_list *list, const scene *description, const stroke *strokes,
                     size_t stroke_count, batch *b) {
    list->count = 0;
    for (size_t i = 0; i < stroke_count; i++)
        add_stroke(list, description, &strokes[i]);
    for (size_t i = 0; i < description->object_count; i++) {
        if (description->objects[i].type == OBJECT_EMITTER)
            add_emitter(list, description, &description->objects[i]);
    }
    batch_upload(b, list->buffer, list->brushes, (size_t)list->count * sizeof(brush));
}
