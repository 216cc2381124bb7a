// The ghost beside a face that runs along an edge which is not joined. It holds the face's
// velocity, mirrored about the edge's own if that has grip. Reads `bodies`.
#ifndef SHADERS_GRID_GHOSTS_BESIDE_H
#define SHADERS_GRID_GHOSTS_BESIDE_H

#include "shaders/grid/body.h"

// Across the axis: -1 or 1, or 0 if the face has no ghost.
FORMULA int ghost_side(lattice l, int axis, int x, int y) {
    int place = axis == 0 ? y : x;
    int last = (axis == 0 ? l.rows : l.columns) - 1;
    if ((axis == 0 ? l.wraps.y : l.wraps.x) > 0.0f)
        return 0;
    return place == 0 ? -1 : place == last ? 1 : 0;
}

FORMULA float mirrored(READS(body, bodies), int axis, int x, int y, int side, float inside) {
    body edge = bodies[2 * (1 - axis) + (side > 0 ? 1 : 0)];
    vec2 p = face_position(axis, x + axis * side, y + (1 - axis) * side);
    return inside + 2.0f * edge.grip * (body_velocity(edge, axis, p) - inside);
}

// Fills the ghost of a face that holds `value`, if it has one. A macro, so that it can write any
// buffer of faces.
#define MIRROR_FACE(values, l, axis, x, y, value)                                                  \
    do {                                                                                           \
        int side = ghost_side(l, axis, x, y);                                                      \
        if (side != 0)                                                                             \
            values[face_index(l, axis, x, y) + side * axis_step(l, 1 - (axis))] =                  \
                mirrored(PASS(bodies), axis, x, y, side, value);                                   \
    } while (false)

#endif
