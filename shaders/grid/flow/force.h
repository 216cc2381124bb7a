// The parts of flow_force's work on one face.
#ifndef SHADERS_GRID_FLOW_FORCE_H
#define SHADERS_GRID_FLOW_FORCE_H

#include "shaders/common/distance.h"
#include "shaders/grid/flow/gradient.h"
#include "shaders/grid/flow/lift.h"
#include "shaders/grid/wall_face.h"

FORMULA vec2 face_in_metres(force_params p, int axis, int x, int y) {
    vec2 in_cells = face_position(axis, x, y);
    return vec2(in_cells.x * p.cell_size.x, in_cells.y * p.cell_size.y);
}

// With the lift, and with what the kick took given back.
FORMULA float unkicked(force_params p, float value, float gradient, float lift) {
    return value + lift + early_part(p.kick, gradient - lift);
}

// Emitters work on the velocity without any of the pressure. If they came after it, the pressure
// would grow without end against one that blows into a wall.
FORMULA float finish_whole_face(force_params p, float value, float gradient) {
    float limit = p.gives_flux == 1 ? MAX_FACE_SPEED : 3e38f;
    return clamp(bounded_speed(value) - gradient, -limit, limit);
}

// For any face, from what that gives.
FORMULA float finish_face(READS(uint, cells), READS(uint, cuts), READS(body, bodies),
                          force_params p, int axis, int x, int y, float whole) {
    lattice l = p.kick.grid;
    if (!cut_is_open(cuts[lattice_index(l, x, y)], axis))
        return wall_velocity(PASS(cells), PASS(bodies), l, axis, x, y);
    if (p.gives_flux == 0)
        return whole;
    return flux_of_velocity(PASS(cells), PASS(cuts), PASS(bodies), l, axis, x, y, whole);
}

#endif
