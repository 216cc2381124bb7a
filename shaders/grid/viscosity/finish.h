// The work of viscosity_finish on one face.
#ifndef SHADERS_GRID_VISCOSITY_FINISH_H
#define SHADERS_GRID_VISCOSITY_FINISH_H

#include "shaders/grid/viscosity/links.h"

FORMULA float finish_face(READS(float, guess), READS(uint, cells), READS(uint, cuts),
                          READS(body, bodies), viscous_params p, int axis, int x, int y,
                          float forced) {
    lattice l = p.grid;
    uint cut = cuts[lattice_index(l, x, y)];
    int index = face_index(l, axis, x, y);
    float own = guess[index];
    if (!cut_is_open(cut, axis))
        return forced;
    if (!is_unknown(cut, axis)) {
        float drag = sliver_drag(p.rate, axis, cut_opening(cut, axis));
        float wall = wall_velocity(PASS(cells), PASS(bodies), l, axis, x, y);
        own = wall + (forced - wall) / (1.0f + drag);
    }
    return flux_of_velocity(PASS(cells), PASS(cuts), PASS(bodies), l, axis, x, y,
                            bounded_speed(own));
}

#endif
