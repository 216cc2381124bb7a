// Where the fluid at a point was one step ago. Reads `velocity`, and `cells` of the lattice that is
// being carried; positions are in that lattice's cells.
#ifndef SHADERS_GRID_TRACE_H
#define SHADERS_GRID_TRACE_H

#include "shaders/common/cell.h"
#include "shaders/grid/carrier.h"
#include "shaders/grid/faces.h"
#include "shaders/grid/walk.h"

FORMULA float face_sample(READS(float, velocity), lattice l, int axis, vec2 p) {
    taps t = face_taps(l, axis, p);
    return FACE_SAMPLE(velocity, l, axis, t);
}

FORMULA vec2 velocity_at(READS(float, velocity), carrier c, vec2 p) {
    vec2 on_grid = vec2(p.x * c.coarsening.x, p.y * c.coarsening.y);
    return vec2(face_sample(PASS(velocity), c.grid, 0, on_grid) * c.refinement.x,
                face_sample(PASS(velocity), c.grid, 1, on_grid) * c.refinement.y);
}

// At a cell's centre on the velocity's own grid.
FORMULA vec2 velocity_at_center(READS(float, velocity), lattice l, int x, int y) {
    int u = face_index(l, 0, x, y);
    int v = face_index(l, 1, x, y);
    return vec2(mix(velocity[u], velocity[u + 1], 0.5f),
                mix(velocity[v], velocity[v + l.stride], 0.5f));
}

// At a face of the velocity's own grid. It needs no search.
FORMULA vec2 velocity_at_face(READS(float, velocity), lattice l, int axis, int x, int y) {
    float own = velocity[face_index(l, axis, x, y)];
    int before = face_index(l, 1 - axis, x - 1 + axis, y - axis);
    int after = face_index(l, 1 - axis, x, y);
    int next = axis_step(l, 1 - axis);
    float other = 0.25f * (velocity[before] + velocity[before + next] + velocity[after] +
                           velocity[after + next]);
    return vec2(axis == 0 ? own : other, axis == 0 ? other : own);
}

// `start` is the velocity at `p`.
FORMULA vec2 trace_halfway(vec2 p, vec2 start) {
    return moved(p, start, -0.5f);
}

// The midpoint rule, where no solid is in the way.
FORMULA vec2 trace_freely(READS(float, velocity), carrier c, vec2 p, vec2 start) {
    return moved(p, velocity_at(PASS(velocity), c, trace_halfway(p, start)), -1.0f);
}

// The path ahead bends the same way as the path behind, so it follows from it to second order.
FORMULA vec2 trace_ahead(vec2 departure, vec2 start) {
    return moved(departure, start, 2.0f);
}

// How far the paths behind and ahead go. The midpoint is no further.
FORMULA float trace_reach(vec2 p, vec2 start, vec2 departure) {
    return max(longest_side(moved(departure, p, -1.0f)),
               longest_side(moved(trace_ahead(departure, start), p, -1.0f)));
}

// Whether all is fluid within that reach of a cell's centre, or of the middle of a face.
FORMULA bool is_clear_within(carrier c, int clearance, float reach) {
    return to_float(clearance) > (reach + 0.51f) * c.has_solids;
}

// Whether a path can start there, but must be walked.
FORMULA bool is_near_solid(carrier c, int clearance, float reach) {
    return !is_clear_within(c, clearance > 0 ? clearance : 1 << 30, reach);
}

// The midpoint rule among solids.
FORMULA vec2 trace_carefully(READS(float, velocity), READS(uint, cells), carrier c, vec2 p,
                             vec2 start) {
    vec2 middle = walk(PASS(cells), c.carried, p, trace_halfway(p, start));
    vec2 goal = moved(p, velocity_at(PASS(velocity), c, middle), -1.0f);
    return walk(PASS(cells), c.carried, p, goal);
}

#endif
