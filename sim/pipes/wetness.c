// How many cells a scene can wet, worked out without drawing it: a shape wets its area, and up to
// a cell more all round its outline.

#include <math.h>

#include "sim/pipes/pipes_schema.h"

// Both count cells. Any shape but a line or a disc is taken as the box around it.
static double most_of_shape(const shape *s, double cell) {
    double width = 2 * (s->half_size[0] + s->radius) / cell;
    double height = 2 * (s->half_size[1] + s->radius) / cell;
    if (s->type == SHAPE_LINE) {
        width = 2 * s->radius / cell;
        height = width + points_length(s->points, false) / cell;
    }
    return (width + 2) * (height + 2) * (s->type == SHAPE_CIRCLE ? M_PI / 4 : 1);
}

static double most_of_picture(const picture *p, bool is_inverted, const int cells[2]) {
    picture_measures found = picture_measure(p);
    return (is_inverted ? 1 - found.area : found.area) * cells[0] * cells[1] +
           found.outline[0] * cells[0] + found.outline[1] * cells[1];
}

double pipes_most_solved_cells(const scene *s) {
    const pipes_settings *own = &s->settings.pipes;
    if (own->is_painted)
        return 0;
    double cell = fmin(s->size[0] / own->cells[0], s->size[1] / own->cells[1]);
    double total = own->mask ? most_of_picture(own->mask, false, own->cells) : 0;
    for (size_t i = 0; i < s->object_count; i++) {
        const shape *drawn = &s->objects[i].shape;
        if (object_holds_liquid(&s->objects[i]))
            total += drawn->type == SHAPE_IMAGE
                         ? most_of_picture(drawn->picture, drawn->is_inverted, own->cells)
                         : most_of_shape(drawn, cell);
    }
    return fmin(total, (double)own->cells[0] * own->cells[1]);
}
