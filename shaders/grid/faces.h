// The staggered grid. Velocity is two planes of one lattice, in cells a tick. Along axis 0 a cell
// holds the x velocity through its left face; along axis 1, the y velocity through its bottom one.
// The ghost column and row hold the faces on the right and top edges.
#ifndef SHADERS_GRID_FACES_H
#define SHADERS_GRID_FACES_H

#include "shaders/common/lattice.h"

FORMULA int face_columns(lattice l, int axis) {
    return l.columns + 1 - axis;
}

FORMULA int face_rows(lattice l, int axis) {
    return l.rows + axis;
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

// A position among the faces of one axis, where they stand at whole numbers.
FORMULA vec2 among_faces(int axis, vec2 p) {
    return vec2(p.x - 0.5f * to_float(axis), p.y - 0.5f * to_float(1 - axis));
}

FORMULA taps face_taps(lattice l, int axis, vec2 p) {
    vec2 among = among_faces(axis, p);
    return taps_at(among.x, among.y, face_columns(l, axis), face_rows(l, axis));
}

#endif
