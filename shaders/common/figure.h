// A shape in the plane, as kernels see it. Lengths are metres.
#ifndef SHADERS_FIGURE_H
#define SHADERS_FIGURE_H

#include "shaders/common/language.h"

// A box with rounded corners. With no half size it is a circle, and with no radius a plain box.
#define FIGURE_BOX 0
// These have more numbers, in a pool that many figures share: points about the centre, as x and y,
// or one value for each cell of a picture that fills the box.
#define FIGURE_LINE 1
#define FIGURE_POLYGON 2
#define FIGURE_PICTURE 3

STRUCT(figure) {
    vec2 center;
    vec2 axis; // The unit vector along its own x.
    vec2 half_size;
    float radius; // By which it is widened all round.
    int form;
    int first; // In the pool.
    int count; // Of its points, or of its picture's columns.
    int rows;
    int unused; // So that it has no padding, and can be compared as bytes.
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
