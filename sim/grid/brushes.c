#include "sim/grid/brushes.h"

#include <stdlib.h>

#include "sim/strokes.h"

_Static_assert(MAX_BRUSHES >= FIGURE_MAX_COPIES * (SIM_MAX_STROKES + SCENE_MAX_OBJECTS),
               "every brush has a place");

// A narrower dab would fall between the cells. It is widened to this, and adds the same in all.
static const double least_radius_in_cells = 0.7;
// On a shorter line the difference of two error functions is mostly rounding. It becomes a dab.
static const double least_length_in_radii = 0.02;
// The share of its dye that a half-open drain takes in a second, as a rate.
static const double half_drain_rate = 10;

void brush_list_create(brush_list *list, paint what, const layer *on, const stage *where,
                       const outlines *shapes, arena *memory) {
    *list = (brush_list){what, on, where, shapes, .store = store_create(memory, 64, sizeof(brush))};
}

void brush_list_destroy(brush_list *list) {
    store_destroy(&list->store);
    free(list->brushes);
}

static void add_copy(brush_list *list, brush added, double margin) {
    // The velocity has a face beyond the last cell.
    int extra = list->paint == PAINT_VELOCITY;
    lattice l = list->layer->lattice;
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

static void add_brush(brush_list *list, brush added) {
    double margin = is_stroke(added.mode) ? (DAB_REACH - 1) * added.outline.radius : 0;
    figure copies[FIGURE_MAX_COPIES];
    int count =
        figure_copies(added.outline, margin, list->layer->lattice, list->layer->cell_size, copies);
    for (int i = 0; i < count; i++) {
        added.outline = copies[i];
        add_copy(list, added, margin);
    }
}

static vec4 value_of(const brush_list *list, const double *velocity, double pull,
                     const double *dye) {
    if (list->paint == PAINT_DYE)
        return vec4(dye[0], dye[1], dye[2], 0);
    double x = stage_step_seconds(list->stage) / list->layer->cell_size.x;
    double y = stage_step_seconds(list->stage) / list->layer->cell_size.y;
    return vec4(velocity[0] * x, velocity[1] * y, pull * x, pull * y);
}

static figure line_near_world(const stroke *s, const scene *description, double radius) {
    stroke_line line = stroke_near_world(s, description, 2 * DAB_REACH * radius);
    return (figure){
        .center = {line.middle.x, line.middle.y},
        .axis = {line.heading.x, line.heading.y},
        .half_size.x = line.half_length,
        .radius = radius,
    };
}

static void add_stroke(brush_list *list, const stroke *s) {
    vec2 cell = list->layer->cell_size;
    double radius = fmax(s->radius, least_radius_in_cells * fmaxf(cell.x, cell.y));
    double strength = s->radius / radius;
    brush added = {.mode = BRUSH_DAB};
    if (s->has_to) {
        added.outline = line_near_world(s, list->stage->scene, radius);
        double length_in_radii = 2 * added.outline.half_size.x / radius;
        if (length_in_radii < least_length_in_radii)
            strength *= length_in_radii;
        else
            added.mode = BRUSH_LINE;
    } else {
        added.outline = (figure){.center = {s->at[0], s->at[1]}, .axis.x = 1, .radius = radius};
        strength *= strength;
    }

    vec4 value = value_of(list, s->velocity, s->pull, s->dye) * (float)strength;
    added.value = value;
    if (value[0] != 0 || value[1] != 0 || value[2] != 0)
        add_brush(list, added);
}

static void add_object(brush_list *list, size_t index, brush added) {
    added.outline = outlines_figure(list->shapes, list->stage, index, list->layer->cell_size);
    add_brush(list, added);
}

static void add_fills(brush_list *list) {
    const scene *description = list->stage->scene;
    for (size_t i = 0; i < description->object_count && list->paint == PAINT_DYE; i++) {
        const object *o = &description->objects[i];
        if (o->type != OBJECT_FILL || !list->stage->placements[i].is_new)
            continue;
        int mode = o->emitter.has_dye ? BRUSH_HOLD : BRUSH_PICTURE;
        add_object(list, i,
                   (brush){value_of(list, o->emitter.velocity, 0, o->emitter.dye), .mode = mode});
    }
}

static void add_emitter(brush_list *list, size_t index, const object *o) {
    const emitter *e = &o->emitter;
    if (list->paint == PAINT_DYE ? !e->has_dye : !e->has_velocity)
        return;
    vec4 value = value_of(list, e->velocity, 0, e->dye) * (float)o->opening;
    add_object(list, index, (brush){value, .mode = BRUSH_HOLD});
}

static void add_drain(brush_list *list, size_t index, const object *o) {
    double seconds = stage_step_seconds(list->stage);
    double keep =
        o->opening < 1 ? exp(-half_drain_rate * seconds * o->opening / (1 - o->opening)) : 0;
    if (list->paint == PAINT_DYE)
        add_object(list, index, (brush){.mode = BRUSH_HOLD, .keep = keep});
}

void brush_list_take_fills(brush_list *list, batch *b) {
    list->count = 0;
    add_fills(list);
    store_upload(&list->store, list->brushes, (size_t)list->count, b);
}

void brush_list_take_step(brush_list *list, const stroke *strokes, size_t stroke_count, batch *b) {
    const scene *description = list->stage->scene;
    list->count = 0;
    if (list->stage->has_changed)
        add_fills(list);
    for (size_t i = 0; i < stroke_count; i++)
        add_stroke(list, &strokes[i]);
    for (size_t i = 0; i < description->object_count; i++) {
        const object *o = &description->objects[i];
        if (o->type == OBJECT_EMITTER && o->opening > 0)
            add_emitter(list, i, o);
        if (o->type == OBJECT_DRAIN && o->opening > 0)
            add_drain(list, i, o);
    }
    store_upload(&list->store, list->brushes, (size_t)list->count, b);
}
