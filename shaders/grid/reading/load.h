// The work of reading_load on one cell's left and bottom faces. The load is what the solver itself
// passes to the solid: the pressure across the closed part of each face, and the pull of each
// viscous link that ends on it.
#ifndef SHADERS_GRID_READING_LOAD_H
#define SHADERS_GRID_READING_LOAD_H

#include "shaders/grid/reading/gauge.h"
#include "shaders/grid/viscosity/links.h"

FORMULA vec4 load_at(load_params p, body b, int axis, vec2 place, float push) {
    float x = (place.x - b.center.x) * p.cell_size.x;
    float y = (place.y - b.center.y) * p.cell_size.y;
    float force = push * (axis == 0 ? p.cell_size.x : p.cell_size.y);
    return axis == 0 ? vec4(force, 0.0f, -y * force, 0.0f) : vec4(0.0f, force, x * force, 0.0f);
}

// The share of the pressure across a face that the wall bears. Without viscosity that is its closed
// part. With it, a sliver is held fast, and an unknown passes its load on through its links.
FORMULA float borne_share(uint cut, int axis, vec2 viscous_rate) {
    float drag = sliver_drag(viscous_rate, axis, 0.5f);
    float when_viscous = is_unknown(cut, axis) ? 0.0f : 1.0f;
    return mix(1.0f - cut_opening(cut, axis), when_viscous, drag / (1.0f + drag));
}

FORMULA vec4 pressure_load(READS(float, pressure), READS(float, means), READS(uint, cells),
                           READS(uint, cuts), READS(body, bodies), load_params p, int owner,
                           int axis, int x, int y) {
    lattice l = p.grid;
    int after = lattice_index(l, x, y);
    if (cut_is_whole(cuts[after], axis) || is_edge_face(l, axis, x, y) ||
        face_owner(PASS(cells), l, axis, x, y) != owner)
        return vec4(0.0f, 0.0f, 0.0f, 0.0f);

    int before = lattice_index_within(l, x - 1 + axis, y - axis);
    float drop = gauge_pressure(PASS(pressure), PASS(means), PASS(cells), before) -
                 gauge_pressure(PASS(pressure), PASS(means), PASS(cells), after);
    float push = borne_share(cuts[after], axis, p.viscous_rate) *
                 (axis == 0 ? p.metric.x : p.metric.y) * drop;
    return load_at(p, bodies[owner], axis, face_position(axis, x, y), push);
}

// How fast fluid leaves the cell-sized box around a face in one direction, past a body.
FORMULA float outflow_from(READS(float, velocity), lattice l, body b, int axis, int x, int y,
                           int direction) {
    int along = direction / 2;
    int is_ahead = direction & 1;
    int before = lattice_index_within(l, x - 1 + axis, y - axis);
    int after = lattice_index(l, x, y);
    int plane = along * lattice_size(l) + is_ahead * axis_step(l, along);
    float mean = 0.5f * (velocity[plane + before] + velocity[plane + after]);
    return (mean - body_velocity(b, along, face_position(axis, x, y))) *
           (is_ahead == 1 ? 1.0f : -1.0f);
}

// The stress comes from the fluid's velocity relative to the body's own, which turns with it. Along
// the same links, advection brings the wall half of that difference.
FORMULA vec4 viscous_load(READS(float, velocity), READS(uint, cells), READS(uint, cuts),
                          READS(body, bodies), load_params p, int owner, int axis, int x, int y) {
    lattice l = p.grid;
    vec4 sum = vec4(0.0f, 0.0f, 0.0f, 0.0f);
    if (p.viscous_rate.x == 0.0f || !is_unknown(cuts[lattice_index(l, x, y)], axis))
        return sum;

    float slip = velocity_of_flux(PASS(cells), PASS(cuts), PASS(bodies), l, axis, x, y,
                                  velocity[face_index(l, axis, x, y)]) -
                 body_velocity(bodies[owner], axis, face_position(axis, x, y));
    for (int direction = 0; direction < 4; direction++) {
        face_link tie = link_of(PASS(cells), PASS(cuts), PASS(bodies), l, p.viscous_rate, axis, x,
                                y, direction);
        if (tie.owner == owner)
            sum += load_at(p, bodies[owner], axis, tie.place,
                           (tie.strength + 0.5f * outflow_from(PASS(velocity), l, bodies[owner],
                                                               axis, x, y, direction)) *
                               slip);
    }
    return sum;
}

FORMULA vec4 cell_load(READS(float, velocity), READS(float, pressure), READS(float, means),
                       READS(uint, cells), READS(uint, cuts), READS(body, bodies), load_params p,
                       int owner, int x, int y) {
    vec4 sum = vec4(0.0f, 0.0f, 0.0f, 0.0f);
    for (int axis = 0; axis < 2 && lattice_has(p.grid, x, y); axis++)
        sum += pressure_load(PASS(pressure), PASS(means), PASS(cells), PASS(cuts), PASS(bodies), p,
                             owner, axis, x, y) +
               viscous_load(PASS(velocity), PASS(cells), PASS(cuts), PASS(bodies), p, owner, axis,
                            x, y);
    return sum;
}

#endif
