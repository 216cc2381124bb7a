// The work of maze_spread on one cell.
#ifndef SHADERS_GRID_MAZE_SPREAD_H
#define SHADERS_GRID_MAZE_SPREAD_H

#include "shaders/grid/pressure/face_weight.h"

// Across an edge that is not joined it is a ghost's, whose label is 0 and whose potential is zero.
FORMULA float potential_at(READS(int, labels), READS(float, potentials), lattice l, int x, int y) {
    int column = l.wraps.x > 0.0f ? place_within(x, l.columns, 1.0f) : x;
    int row = l.wraps.y > 0.0f ? place_within(y, l.rows, 1.0f) : y;
    return potentials[labels[lattice_index(l, column, row)]];
}

FORMULA float inflow_from_chunks(READS(int, labels), READS(float, potentials), READS(uint, cuts),
                                 level_params p, int x, int y) {
    lattice l = p.fine.cells;
    float own = potentials[labels[lattice_index(l, x, y)]];
    float inflow = 0.0f;
    unrolled_for (int side = 0; side < 4; side++) {
        int axis = side >> 1;
        int after = side & 1;
        int right = 1 - axis;
        float weight =
            face_weight(PASS(cuts), l, p.metric, axis, x + after * right, y + after * axis, false);
        float other = potential_at(PASS(labels), PASS(potentials), l, x + (2 * after - 1) * right,
                                   y + (2 * after - 1) * axis);
        inflow += weight * (other - own);
    }
    return inflow;
}

#endif
