// What the walls mean for one face. Reads `cells`, `cuts` and `bodies`.
//
// Between steps a face holds its flux: the fluid's velocity over its open part, and the solid's
// over the rest. That is what the projection and the fields need. Advection and viscosity work on
// the fluid's own velocity.
#ifndef SHADERS_GRID_WALL_FACE_H
#define SHADERS_GRID_WALL_FACE_H

#include "shaders/grid/body.h"
#include "shaders/grid/cut.h"

FORMULA int face_owner(READS(uint, cells), lattice l, int axis, int x, int y) {
    int index = lattice_index(l, x, y);
    return owner_between(cells[index - axis_step(l, axis)], cells[index]);
}

FORMULA float wall_velocity(READS(uint, cells), READS(body, bodies), lattice l, int axis, int x,
                            int y) {
    return body_velocity(bodies[face_owner(PASS(cells), l, axis, x, y)], axis,
                         face_position(axis, x, y));
}

FORMULA float flux_of_velocity(READS(uint, cells), READS(uint, cuts), READS(body, bodies),
                               lattice l, int axis, int x, int y, float fluid) {
    uint cut = cuts[lattice_index(l, x, y)];
    if (cut_is_whole(cut, axis))
        return fluid;
    float wall = wall_velocity(PASS(cells), PASS(bodies), l, axis, x, y);
    return mix(wall, fluid, cut_opening(cut, axis));
}

FORMULA float velocity_of_flux(READS(uint, cells), READS(uint, cuts), READS(body, bodies),
                               lattice l, int axis, int x, int y, float flux) {
    uint cut = cuts[lattice_index(l, x, y)];
    if (cut_is_whole(cut, axis) || !cut_is_open(cut, axis))
        return flux;
    float wall = wall_velocity(PASS(cells), PASS(bodies), l, axis, x, y);
    return wall + (flux - wall) / cut_opening(cut, axis);
}

#endif
