// Advection at a face where no path can start. Reads `kicked`, `cells`, `cuts` and `bodies`.
#ifndef SHADERS_GRID_FLOW_CUT_FACE_H
#define SHADERS_GRID_FLOW_CUT_FACE_H

#include "shaders/grid/wall_face.h"

// An open face of a cut cell takes from the next faces upstream. Where one may be beyond the wall,
// it takes from the wall.
FORMULA float predict_cut_face(READS(float, kicked), READS(uint, cells), READS(uint, cuts),
                               READS(body, bodies), lattice l, int axis, int x, int y, vec2 start) {
    int index = face_index(l, axis, x, y);
    float own = kicked[index];
    // Not `own`, which the pressure has kicked even where the fluid is at rest.
    float along = velocity_of_flux(PASS(cells), PASS(cuts), PASS(bodies), l, axis, x, y,
                                   axis == 0 ? start.x : start.y);
    float across = axis == 0 ? start.y : start.x;
    int back = along > 0.0f ? -1 : 1;
    int aside = axis_step(l, 1 - axis) * (across > 0.0f ? -1 : 1);
    int beside = lattice_index(l, x, y) + aside;
    int place = (axis == 0 ? x : y) + back;

    bool has_behind = place >= 0 && place <= (axis == 0 ? l.columns : l.rows);
    bool has_beside =
        cell_is_fluid(cells[beside]) || cell_is_fluid(cells[beside - axis_step(l, axis)]);
    float from_behind = has_behind ? kicked[index + back * axis_step(l, axis)] - own : 0.0f;
    float wall = wall_velocity(PASS(cells), PASS(bodies), l, axis, x, y);
    float from_beside = (has_beside ? kicked[index + aside] : wall) - own;
    float change = fabsf(along) * from_behind + fabsf(across) * from_beside;
    return own + change / max(fabsf(along) + fabsf(across), 1.0f);
}

#endif
