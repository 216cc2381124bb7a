// The work of ghosts_mirror on one ghost.
#ifndef SHADERS_GRID_GHOSTS_MIRROR_H
#define SHADERS_GRID_GHOSTS_MIRROR_H

FORMULA void mirror_ghost(READS(body, bodies), WRITES(float, values), lattice l, int which_edge,
                          int item) {
    ghost g = ghost_at(l, which_edge, item);
    int axis = which_edge < 2 ? 1 : 0;
    bool is_joined = (axis == 1 ? l.wraps.x : l.wraps.y) > 0.0f;
    if (is_joined || item == 0 || item > (axis == 1 ? l.rows : l.columns) + 1)
        return;

    int index = face_index(l, axis, g.x, g.y);
    float inside = values[index + axis_step(l, 1 - axis) * ((which_edge & 1) == 0 ? 1 : -1)];
    float wall = body_velocity(bodies[which_edge], axis, face_position(axis, g.x, g.y));
    values[index] = inside + 2.0f * bodies[which_edge].grip * (wall - inside);
}

#endif
