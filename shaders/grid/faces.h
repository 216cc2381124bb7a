// The staggered grid. Velocity is two planes of one lattice, in cells a step. Along axis 0 a cell
// holds the x velocity through its left face; along axis 1, the y velocity through its bottom one.
// The ghost column and row hold the faces on the right and top edges.
#ifndef SHADERS_GRID_FACES_H
#define SHADERS_GRID_FACES_H

#include "shaders/common/lattice.h"

// In cells a step. It keeps every sum finite, whatever is fed in.
#define MAX_FACE_SPEED 16384.0f

FORMULA float bounded_speed(float speed) {
    return clamp(speed, -MAX_FACE_SPEED, MAX_FACE_SPEED);
}

FORMULA int face_columns(lattice l, int axis) {
    return l.columns + 1 - axis;
}

FORMULA int face_rows(lattice l, int axis) {
    return l.rows + axis;
}

FORMULA bool is_face(lattice l, int axis, int x, int y) {
    return x < face_columns(l, axis) && y < face_rows(l, axis);
}

// Whether it lies on an edge that is not joined to another.
FORMULA bool is_edge_face(lattice l, int axis, int x, int y) {
    if (axis == 0)
        return l.wraps.x == 0.0f && (x == 0 || x == l.columns);
    return l.wraps.y == 0.0f && (y == 0 || y == l.rows);
}

FORMULA int face_index(lattice l, int axis, int x, int y) {
    return axis * lattice_size(l) + lattice_index(l, x, y);
}

// From a cell to the next one along the axis.
FORMULA int axis_step(lattice l, int axis) {
    return axis == 0 ? 1 : l.stride;
}

// In cells.
FORMULA vec2 face_position(int axis, int x, int y) {
    return vec2(to_float(x) + 0.5f * to_float(axis), to_float(y) + 0.5f * to_float(1 - axis));
}

// They include ghosts, which must have been filled.
FORMULA taps face_taps(lattice l, int axis, vec2 p) {
    return taps_with_ghosts(l, p, face_position(axis, 0, 0));
}

// Interpolates any buffer of faces.
#define FACE_SAMPLE(values, l, axis, t)                                                            \
    BILINEAR(values, face_index(l, axis, (t).x, (t).y), (l).stride, t)

#endif
