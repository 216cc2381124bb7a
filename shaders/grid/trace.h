// Where the fluid at a point was one step ago. Reads `velocity`, and `cells` of the lattice that is
// being carried; positions are in that lattice's cells.
#ifndef SHADERS_GRID_TRACE_H
#define SHADERS_GRID_TRACE_H

#include "shaders/common/cell.h"
#include "shaders/grid/carrier.h"
#include "shaders/grid/faces.h"
#include "shaders/grid/ways.h"

// The bound on the cost of a path beside a wall. A longer one ends early.
#define MAX_WALK_STEPS 24

FORMULA float face_sample(READS(float, velocity), lattice l, int axis, vec2 p) {
    taps t = face_taps(l, axis, p);
    return FACE_SAMPLE(velocity, l, axis, t);
}

FORMULA vec2 velocity_at(READS(float, velocity), carrier c, vec2 p) {
    vec2 on_grid = vec2(p.x * c.coarsening.x, p.y * c.coarsening.y);
    return vec2(face_sample(PASS(velocity), c.grid, 0, on_grid) * c.refinement.x,
                face_sample(PASS(velocity), c.grid, 1, on_grid) * c.refinement.y);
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

// The midpoint rule, where no solid is in the way. `start` is the velocity at `p`.
FORMULA vec2 trace_freely(READS(float, velocity), carrier c, vec2 p, vec2 start) {
    return moved(p, velocity_at(PASS(velocity), c, moved(p, start, -0.5f)), -1.0f);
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

// Just short of the side of its cell that a coordinate is heading for.
FORMULA float against_wall(float coordinate, float heading) {
    return floorf(coordinate) + (heading > 0.0f ? 0.99f : 0.01f);
}

// Goes from `p` towards `goal` without entering a solid, sliding along those that it meets. It
// strides as far as the clearance allows, and beside a solid takes one axis at a time.
FORMULA vec2 walk(READS(uint, cells), lattice l, vec2 p, vec2 goal) {
    vec2 way = moved(goal, p, -1.0f);
    float per_cell = 1.0f / max(longest_side(way), 1e-6f);
    float left = 1.0f;
    for (int i = 0; i < MAX_WALK_STEPS && left > 0.0f; i++) {
        int clearance = cell_clearance(cells[lattice_index_at(l, p)]);
        float share = min(left, (to_float(max(clearance - 1, 1)) - 0.01f) * per_cell);
        vec2 next = moved(p, way, share);
        if (clearance <= 1) {
            if (!cell_is_fluid(cells[lattice_index_at(l, vec2(next.x, p.y))]))
                next.x = against_wall(p.x, way.x);
            if (!cell_is_fluid(cells[lattice_index_at(l, next)]))
                next.y = against_wall(p.y, way.y);
        }
        bool is_cornered = next.x == p.x && next.y == p.y;
        p = next;
        left = is_cornered ? 0.0f : left - share;
    }
    return p;
}

// The midpoint rule among solids.
FORMULA vec2 trace_carefully(READS(float, velocity), READS(uint, cells), carrier c, vec2 p,
                             vec2 start) {
    vec2 middle = walk(PASS(cells), c.carried, p, moved(p, start, -0.5f));
    vec2 goal = moved(p, velocity_at(PASS(velocity), c, middle), -1.0f);
    return walk(PASS(cells), c.carried, p, goal);
}

#endif
