#include "sim/figures.h"

// Keeps a figure's side off the centres that it must cover.
static const double slack = 1.001;

static double half_cell_along(vec2 cell_size, double x, double y) {
    return slack * 0.5 * (fabs(x) * cell_size.x + fabs(y) * cell_size.y);
}

figure figure_of_shape(const shape *s, vec2 cell_size) {
    double along_x = cos(s->rotation);
    double along_y = sin(s->rotation);
    figure f = {.center = {s->center[0], s->center[1]}, .axis = {along_x, along_y}};
    if (s->type == SHAPE_BOX) {
        f.half_size.x = fmax(s->half_size[0], half_cell_along(cell_size, along_x, along_y));
        f.half_size.y = fmax(s->half_size[1], half_cell_along(cell_size, along_y, along_x));
    } else {
        f.radius = fmax(s->radius, slack * 0.5 * hypotf(cell_size.x, cell_size.y));
    }
    return f;
}

double figure_shrinkage(const shape *s, figure f) {
    if (s->type == SHAPE_BOX)
        return s->half_size[0] / f.half_size.x * s->half_size[1] / f.half_size.y;
    return s->radius / f.radius * s->radius / f.radius;
}

static int cell_within(double position, double cell_size, int count) {
    return (int)fmin(fmax(floor(position / cell_size), 0), count);
}

window figure_window(figure f, double margin, vec2 cell_size, int columns, int rows) {
    double rounded = f.radius + margin;
    double x = fabsf(f.axis.x) * f.half_size.x + fabsf(f.axis.y) * f.half_size.y + rounded;
    double y = fabsf(f.axis.y) * f.half_size.x + fabsf(f.axis.x) * f.half_size.y + rounded;
    return (window){
        .x0 = cell_within(f.center.x - x, cell_size.x, columns),
        .y0 = cell_within(f.center.y - y, cell_size.y, rows),
        .x1 = cell_within(f.center.x + x + cell_size.x, cell_size.x, columns),
        .y1 = cell_within(f.center.y + y + cell_size.y, cell_size.y, rows),
    };
}

bool window_is_empty(window w) {
    return w.x0 >= w.x1 || w.y0 >= w.y1;
}
