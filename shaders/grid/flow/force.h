// The parts of flow_force's work on one face.
#ifndef SHADERS_GRID_FLOW_FORCE_H
#define SHADERS_GRID_FLOW_FORCE_H

#include "shaders/grid/open_face.h"

// Vorticity confinement (Fedkiw, Stam and Jensen 2001): a force of epsilon h (N x omega), where N
// points to where the vorticity is stronger, and h is the side of a square as large as a cell.
FORMULA float confinement_at(READS(float, curl), force_params p, int axis, int x, int y) {
    int after = lattice_index(p.grid, x, y);
    int before = after - axis_step(p.grid, axis);
    int side = axis_step(p.grid, 1 - axis);
    float length_over_width = axis == 0 ? p.aspect : 1.0f / p.aspect;

    float along = (fabsf(curl[after]) - fabsf(curl[before])) / length_over_width;
    float across = 0.25f * (fabsf(curl[after + side]) + fabsf(curl[before + side]) -
                            fabsf(curl[after - side]) - fabsf(curl[before - side]));
    float omega = 0.5f * (curl[after] + curl[before]);
    // Where the vorticity is level, rounding alone would choose N.
    float slope = sqrtf(along * along + across * across) + 1e-3f * fabsf(omega) + 1e-20f;
    float turn = axis == 0 ? 1.0f : -1.0f;
    return turn * p.confinement / sqrtf(length_over_width) * omega * across / slope;
}

FORMULA vec2 face_in_metres(force_params p, int axis, int x, int y) {
    vec2 in_cells = face_position(axis, x, y);
    return vec2(in_cells.x * p.cell_size.x, in_cells.y * p.cell_size.y);
}

FORMULA float finish_face(READS(uint, cells), lattice l, int axis, int x, int y, float value) {
    float bounded = clamp(value, -MAX_FACE_SPEED, MAX_FACE_SPEED);
    return face_clearance(PASS(cells), l, axis, x, y) > 0 ? bounded : 0.0f;
}

#endif
