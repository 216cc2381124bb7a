#include "sim/figures.h"

// From its centre to the side of the box around it.
static double reach_along(figure f, int axis, double margin) {
    double along = fabsf(axis == 0 ? f.axis.x : f.axis.y);
    double across = fabsf(axis == 0 ? f.axis.y : f.axis.x);
    return along * f.half_size.x + across * f.half_size.y + f.radius + margin;
}

static int cell_within(double position, double cell_size, int count) {
    return (int)fmin(fmax(floor(position / cell_size), 0), count);
}

window figure_window(figure f, double margin, vec2 cell_size, int columns, int rows) {
    double x = reach_along(f, 0, margin);
    double y = reach_along(f, 1, margin);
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

window window_band(window whole, int index, int count) {
    int rows = whole.y1 - whole.y0;
    return (window){whole.x0, whole.y0 + rows * index / count, whole.x1,
                    whole.y0 + rows * (index + 1) / count};
}

// Along one axis: the centre inside the world, and then beyond the edge that it is further from.
static int list_centers(double center, double reach, double size, float wraps, double centers[2]) {
    centers[0] = center - wraps * size * floor(center / size);
    centers[1] = centers[0] + (centers[0] < size / 2 ? size : -size);
    return wraps > 0 && reach >= fmin(centers[0], size - centers[0]) ? 2 : 1;
}

int figure_copies(figure f, double margin, lattice l, vec2 cell_size,
                  figure copies[FIGURE_MAX_COPIES]) {
    double xs[2];
    double ys[2];
    int across = list_centers(f.center.x, reach_along(f, 0, margin),
                              (double)l.columns * cell_size.x, l.wraps.x, xs);
    int up = list_centers(f.center.y, reach_along(f, 1, margin), (double)l.rows * cell_size.y,
                          l.wraps.y, ys);
    for (int i = 0; i < across * up; i++) {
        copies[i] = f;
        copies[i].center = vec2(xs[i % across], ys[i / across]);
    }
    return across * up;
}
