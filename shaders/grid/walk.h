// A walk goes from a point towards a goal without entering a solid, sliding along those that it
// meets. It strides as far as the clearance allows, and beside a solid takes one axis at a time.
// Reads `cells`.
#ifndef SHADERS_GRID_WALK_H
#define SHADERS_GRID_WALK_H

#include "shaders/common/cell.h"
#include "shaders/common/lattice.h"
#include "shaders/grid/ways.h"

// The bound on its cost. A longer one ends early.
#define MAX_WALK_STEPS 24

STRUCT(walker) {
    vec2 at;
    vec2 way;       // From the start to the goal.
    float per_cell; // This and the next are shares of the way.
    float left;
    int column; // These three are of the cell that it is in.
    int row;
    int clearance;
};

// Most ways need no walk: the clearances at their two ends reach each other.
FORMULA bool is_way_clear(READS(uint, cells), lattice l, vec2 p, vec2 goal) {
    int at_start = cell_clearance(cells[lattice_index_at(l, p)]);
    int at_goal = cell_clearance(cells[lattice_index_at(l, goal)]);
    float covered = to_float(at_goal > 0 ? at_start + at_goal - 2 : 0);
    return covered > longest_side(moved(goal, p, -1.0f)) + 0.01f;
}

FORMULA walker walk_start(READS(uint, cells), lattice l, vec2 p, vec2 goal) {
    walker w;
    w.at = p;
    w.way = moved(goal, p, -1.0f);
    w.per_cell = 1.0f / max(longest_side(w.way), 1e-6f);
    w.left = 1.0f;
    w.column = place_at(p.x, l.columns, l.wraps.x);
    w.row = place_at(p.y, l.rows, l.wraps.y);
    w.clearance = cell_clearance(cells[lattice_index(l, w.column, w.row)]);
    return w;
}

// Just short of the side of its cell that a coordinate is heading for.
FORMULA float against_wall(float coordinate, float heading) {
    return floorf(coordinate) + (heading > 0.0f ? 0.99f : 0.01f);
}

// Beside a solid it reads at once the three cells where it may end, so that a step waits for memory
// only once.
FORMULA walker walk_step(READS(uint, cells), lattice l, walker w) {
    float share = min(w.left, (to_float(max(w.clearance - 1, 1)) - 0.01f) * w.per_cell);
    walker next = w;
    next.at = moved(w.at, w.way, share);
    next.left = w.left - share;
    next.column = place_at(next.at.x, l.columns, l.wraps.x);
    next.row = place_at(next.at.y, l.rows, l.wraps.y);
    next.clearance = cell_clearance(cells[lattice_index(l, next.column, next.row)]);
    if (w.clearance > 1)
        return next;

    int beside = cell_clearance(cells[lattice_index(l, next.column, w.row)]);
    int beyond = cell_clearance(cells[lattice_index(l, w.column, next.row)]);
    if (beside == 0) {
        next.at.x = against_wall(w.at.x, w.way.x);
        next.column = w.column;
        next.clearance = beyond;
        beside = w.clearance;
    }
    if (next.clearance == 0) {
        next.at.y = against_wall(w.at.y, w.way.y);
        next.row = w.row;
        next.clearance = beside;
    }
    bool is_cornered = longest_side(moved(next.at, w.at, -1.0f)) == 0.0f;
    next.left = is_cornered ? 0.0f : next.left;
    return next;
}

FORMULA vec2 walk(READS(uint, cells), lattice l, vec2 p, vec2 goal) {
    if (is_way_clear(PASS(cells), l, p, goal))
        return goal;
    walker w = walk_start(PASS(cells), l, p, goal);
    for (int i = 0; i < MAX_WALK_STEPS && w.left > 0.0f; i++)
        w = walk_step(PASS(cells), l, w);
    return w.at;
}

#endif
