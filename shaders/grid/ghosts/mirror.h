// The work of ghosts_mirror on one ghost.
#ifndef SHADERS_GRID_GHOSTS_MIRROR_H
#define SHADERS_GRID_GHOSTS_MIRROR_H

#include "shaders/grid/ghosts/beside.h"

FORMULA void mirror_ghost(READS(body, bodies), WRITES(float, values), lattice l, int which_edge,
                          int item) {
    ghost g = ghost_at(l, which_edge, item);
    int axis = which_edge < 2 ? 1 : 0;
    int x = axis == 0 ? g.x : clamp(g.x, 0, l.columns - 1);
    int y = axis == 0 ? clamp(g.y, 0, l.rows - 1) : g.y;
    if (item > 0 && is_face(l, axis, x, y))
        MIRROR_FACE(values, l, axis, x, y, values[face_index(l, axis, x, y)]);
}

#endif
