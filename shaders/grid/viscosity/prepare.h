// The work of viscosity_prepare on one face or ghost.
#ifndef SHADERS_GRID_VISCOSITY_PREPARE_H
#define SHADERS_GRID_VISCOSITY_PREPARE_H

#include "shaders/grid/viscosity/links.h"

// What the walls add to it, the inverse of its diagonal, and its first guess.
FORMULA vec4 prepare_face(READS(float, velocity), READS(uint, cells), READS(uint, cuts),
                          READS(body, bodies), viscous_params p, int axis, int x, int y) {
    lattice l = p.grid;
    if (x < 0 || y < 0 || !is_face(l, axis, x, y) ||
        !is_unknown(cuts[lattice_index(l, x, y)], axis))
        return vec4(0.0f, 0.0f, 0.0f, 0.0f);

    int index = face_index(l, axis, x, y);
    float diagonal = 1.0f;
    float added = 0.0f;
    unrolled_for (int direction = 0; direction < 4; direction++) {
        face_link tie =
            link_of(PASS(cells), PASS(cuts), PASS(bodies), l, p.rate, axis, x, y, direction);
        diagonal += tie.strength;
        if (tie.owner >= 0)
            added += tie.strength * body_velocity(bodies[tie.owner], axis, tie.place);
    }
    float before =
        velocity_of_flux(PASS(cells), PASS(cuts), PASS(bodies), l, axis, x, y, velocity[index]);
    return vec4(added, 1.0f / diagonal, before, 0.0f);
}

#endif
