// How a rectangle of cells lies in a buffer. A ring of ghost cells surrounds it, so that a stencil
// needs no test at the edges: x runs from -1 to `columns`, and y from -1 to `rows`.
#ifndef SHADERS_LATTICE_H
#define SHADERS_LATTICE_H

#include "shaders/common/language.h"

STRUCT(lattice) {
    int columns;
    int rows;
    int stride;
    int origin; // The index of cell (0, 0).
};

// Long rows start on 32-byte boundaries. Short ones are packed, to fit a workgroup's memory.
FORMULA lattice lattice_make(int columns, int rows, int start) {
    lattice l;
    l.columns = columns;
    l.rows = rows;
    l.stride = columns > 62 ? (columns + 9) / 8 * 8 : columns + 2;
    l.origin = start + l.stride + 8;
    return l;
}

FORMULA int lattice_start(lattice l) {
    return l.origin - l.stride - 8;
}

FORMULA int lattice_size(lattice l) {
    return (l.stride * (l.rows + 2) + 15) / 8 * 8;
}

FORMULA int lattice_index(lattice l, int x, int y) {
    return l.origin + y * l.stride + x;
}

FORMULA bool lattice_has(lattice l, int x, int y) {
    return x >= 0 && y >= 0 && x < l.columns && y < l.rows;
}

// The cell that holds a position, measured in cells, or the nearest one.
FORMULA int lattice_index_at(lattice l, vec2 p) {
    int x = to_int(clamp(p.x, 0.0f, to_float(l.columns - 1)));
    int y = to_int(clamp(p.y, 0.0f, to_float(l.rows - 1)));
    return lattice_index(l, x, y);
}

// The four values around a position: the lowest and leftmost, and how far beyond it the position
// is.
STRUCT(taps) {
    int x;
    int y;
    float right;
    float up;
};

// Among values that stand at whole positions, `columns` by `rows` of them.
FORMULA taps taps_at(float x, float y, int columns, int rows) {
    float inside_x = clamp(x, 0.0f, to_float(columns - 1));
    float inside_y = clamp(y, 0.0f, to_float(rows - 1));
    taps t;
    t.x = min(to_int(inside_x), columns - 2);
    t.y = min(to_int(inside_y), rows - 2);
    t.right = inside_x - to_float(t.x);
    t.up = inside_y - to_float(t.y);
    return t;
}

// A macro, so that it can read any buffer.
#define BILINEAR(values, index, stride, t)                                                         \
    mix(mix(values[index], values[(index) + 1], (t).right),                                        \
        mix(values[(index) + (stride)], values[(index) + (stride) + 1], (t).right), (t).up)

#endif
