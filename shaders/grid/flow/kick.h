// The work of flow_kick on one face.
#ifndef SHADERS_GRID_FLOW_KICK_H
#define SHADERS_GRID_FLOW_KICK_H

#include "shaders/grid/flow/gradient.h"
#include "shaders/grid/flow/lift.h"
#include "shaders/grid/wall_face.h"

FORMULA float kick_face(READS(float, velocity), READS(float, pressure), READS(uint, cells),
                        READS(uint, cuts), READS(body, bodies), kick_params p, int axis, int x,
                        int y, float lift) {
    float flux = velocity[face_index(p.grid, axis, x, y)];
    if (!cut_is_open(cuts[lattice_index(p.grid, x, y)], axis))
        return flux;
    float own = velocity_of_flux(PASS(cells), PASS(cuts), PASS(bodies), p.grid, axis, x, y, flux);
    float gradient = pressure_gradient(PASS(pressure), p, axis, x, y);
    return bounded_speed(own - early_part(p, gradient - lift));
}

#endif
