// The work of viscosity_finish on one face.
#ifndef SHADERS_GRID_VISCOSITY_FINISH_H
#define SHADERS_GRID_VISCOSITY_FINISH_H

#include "shaders/grid/viscosity/links.h"

// An open face whose middle is solid is a sliver beside a wall. It is held back as flow between
// plates is.
FORMULA float finish_face(READS(float, forced), READS(float, guess), READS(uint, cells),
                          READS(uint, cuts), READS(body, bodies), viscous_params p, int axis, int x,
                          int y) {
    lattice l = p.grid;
    uint cut = cuts[lattice_index(l, x, y)];
    int index = face_index(l, axis, x, y);
    float own = guess[index];
    if (!cut_is_open(cut, axis))
        return forced[index];
    if (!is_unknown(cut, axis)) {
        float opening = cut_opening(cut, axis);
        float drag = 12.0f * (axis == 0 ? p.rate.y : p.rate.x) / (opening * opening);
        float wall = wall_velocity(PASS(cells), PASS(bodies), l, axis, x, y);
        own = wall + (forced[index] - wall) / (1.0f + drag);
    }
    return flux_of_velocity(PASS(cells), PASS(cuts), PASS(bodies), l, axis, x, y,
                            bounded_speed(own));
}

#endif
