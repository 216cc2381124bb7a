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
    vec2 wraps; // 1 along an axis whose two edges are joined, else 0.
};

// Long rows of floats start on a GPU's cache lines. Short ones are packed, to fit a workgroup's
// memory.
FORMULA int row_alignment(int columns) {
    return columns > 62 ? 32 : 8;
}

FORMULA int aligned_for(int columns, int count) {
    return (count + row_alignment(columns) - 1) & -row_alignment(columns);
}

FORMULA lattice lattice_make(int columns, int rows, int start, vec2 wraps) {
    lattice l;
    l.columns = columns;
    l.rows = rows;
    l.stride = columns > 62 ? aligned_for(columns, columns + 2) : columns + 2;
    l.origin = start + l.stride + row_alignment(columns);
    l.wraps = wraps;
    return l;
}

FORMULA int lattice_start(lattice l) {
    return l.origin - l.stride - row_alignment(l.columns);
}

FORMULA int lattice_size(lattice l) {
    return aligned_for(l.columns, l.stride * (l.rows + 2) + row_alignment(l.columns));
}

FORMULA int lattice_index(lattice l, int x, int y) {
    return l.origin + y * l.stride + x;
}

FORMULA bool lattice_has(lattice l, int x, int y) {
    return x >= 0 && y >= 0 && x < l.columns && y < l.rows;
}

// The place among `count` that stands for any place: round the world, or else the nearest.
FORMULA int place_within(int place, int count, float wraps) {
    if (place >= 0 && place < count)
        return place;
    // GLSL leaves the remainder of a negative number undefined.
    return wraps > 0.0f ? (place + 64 * count) % max(count, 1) : clamp(place, 0, count - 1);
}

FORMULA int lattice_index_within(lattice l, int x, int y) {
    return lattice_index(l, place_within(x, l.columns, l.wraps.x),
                         place_within(y, l.rows, l.wraps.y));
}

// The cell that holds the centre of a cell of a finer lattice over the same rectangle.
FORMULA int lattice_index_under(lattice l, lattice fine, int x, int y) {
    return lattice_index(l, (2 * x + 1) * l.columns / (2 * fine.columns),
                         (2 * y + 1) * l.rows / (2 * fine.rows));
}

FORMULA float coordinate_within(float coordinate, int count, float wraps) {
    float size = to_float(count);
    if (wraps > 0.0f)
        coordinate -= size * floorf(coordinate * (1.0f / size));
    return clamp(coordinate, 0.0f, size);
}

// The same for a position, measured in cells.
FORMULA vec2 position_within(lattice l, vec2 p) {
    return vec2(coordinate_within(p.x, l.columns, l.wraps.x),
                coordinate_within(p.y, l.rows, l.wraps.y));
}

FORMULA int place_at(float coordinate, int count, float wraps) {
    return min(to_int(coordinate_within(coordinate, count, wraps)), count - 1);
}

// The cell that holds any position.
FORMULA int lattice_index_at(lattice l, vec2 p) {
    return lattice_index(l, place_at(p.x, l.columns, l.wraps.x), place_at(p.y, l.rows, l.wraps.y));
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

// Among the lattice's values and their ghosts, where value (0, 0) stands at `first`. Only from a
// whole `first` can the far edge be on the last of them.
FORMULA taps taps_with_ghosts(lattice l, vec2 p, vec2 first) {
    vec2 inside = position_within(l, p);
    float x = inside.x - first.x;
    float y = inside.y - first.y;
    taps t;
    t.x = first.x > 0.0f ? to_int(floorf(x)) : min(to_int(x), l.columns - 1);
    t.y = first.y > 0.0f ? to_int(floorf(y)) : min(to_int(y), l.rows - 1);
    t.right = x - to_float(t.x);
    t.up = y - to_float(t.y);
    return t;
}

// A macro, so that it can read any buffer.
#define BILINEAR(values, index, stride, t)                                                         \
    mix(mix(values[index], values[(index) + 1], (t).right),                                        \
        mix(values[(index) + (stride)], values[(index) + (stride) + 1], (t).right), (t).up)

#endif
