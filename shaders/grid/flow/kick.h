// The work of flow_kick on one face.
#ifndef SHADERS_GRID_FLOW_KICK_H
#define SHADERS_GRID_FLOW_KICK_H

#include "shaders/grid/flow/gradient.h"
#include "shaders/grid/flow/lift.h"
#include "shaders/grid/wall_face.h"

// `push` is the pressure gradient less the lift.
FORMULA float kick_open_face(kick_params p, float own, float push) {
    return bounded_speed(own - early_part(p, push));
}

FORMULA float kick_face(READS(uint, cells), READS(uint, cuts), READS(body, bodies), kick_params p,
                        int axis, int x, int y, float flux, float push) {
    if (!cut_is_open(cuts[lattice_index(p.grid, x, y)], axis))
        return flux;
    float own = velocity_of_flux(PASS(cells), PASS(cuts), PASS(bodies), p.grid, axis, x, y, flux);
    return kick_open_face(p, own, push);
}

#endif
