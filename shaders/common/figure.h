// A shape in the plane, as kernels see it: a turned box with rounded corners. With no half size it
// is a circle, and with no radius a box. Lengths are metres.
#ifndef SHADERS_FIGURE_H
#define SHADERS_FIGURE_H

#include "shaders/common/language.h"

STRUCT(figure) {
    vec2 center;
    vec2 axis; // The unit vector along its own x.
    vec2 half_size;
    float radius;
    float unused; // So that it has no padding, and can be compared as bytes.
};

// A range of cells. The first column and row are in it, and the last are just past it.
STRUCT(window) {
    int x0;
    int y0;
    int x1;
    int y1;
};

FORMULA vec2 figure_local(figure f, vec2 p) {
    float x = p.x - f.center.x;
    float y = p.y - f.center.y;
    return vec2(x * f.axis.x + y * f.axis.y, y * f.axis.x - x * f.axis.y);
}

FORMULA bool figure_contains(figure f, vec2 p) {
    vec2 local = figure_local(f, p);
    float x = max(fabsf(local.x) - f.half_size.x, 0.0f);
    float y = max(fabsf(local.y) - f.half_size.y, 0.0f);
    return x * x + y * y <= f.radius * f.radius;
}

FORMULA bool window_has(window w, int x, int y) {
    return x >= w.x0 && x < w.x1 && y >= w.y0 && y < w.y1;
}

FORMULA bool window_has_row(window w, int y) {
    return y >= w.y0 && y < w.y1;
}

// The position of a cell's centre.
FORMULA vec2 cell_center(vec2 cell_size, int x, int y) {
    return vec2((to_float(x) + 0.5f) * cell_size.x, (to_float(y) + 0.5f) * cell_size.y);
}

#endif
