// The world's edges, as a set of bits: those that are open.
#ifndef SHADERS_GRID_EDGES_H
#define SHADERS_GRID_EDGES_H

#include "shaders/common/lattice.h"

#define OPEN_LEFT 1u
#define OPEN_RIGHT 2u
#define OPEN_BOTTOM 4u
#define OPEN_TOP 8u

// The edge that a ghost cell lies along. None, for a corner.
FORMULA uint edge_of_ghost(lattice l, int x, int y) {
    if (y >= 0 && y < l.rows)
        return x < 0 ? OPEN_LEFT : OPEN_RIGHT;
    if (x >= 0 && x < l.columns)
        return y < 0 ? OPEN_BOTTOM : OPEN_TOP;
    return 0u;
}

// Beyond an open edge the fluid is still and clean. This is the weight that is left to the world
// at a position among `columns` by `rows` values, which stand at whole positions.
FORMULA float share_inside(uint open_edges, float x, float y, int columns, int rows) {
    float left = max(x + 1.0f, (open_edges & OPEN_LEFT) != 0u ? 0.0f : 1.0f);
    float right = max(to_float(columns) - x, (open_edges & OPEN_RIGHT) != 0u ? 0.0f : 1.0f);
    float bottom = max(y + 1.0f, (open_edges & OPEN_BOTTOM) != 0u ? 0.0f : 1.0f);
    float top = max(to_float(rows) - y, (open_edges & OPEN_TOP) != 0u ? 0.0f : 1.0f);
    return min(min(left, right), 1.0f) * min(min(bottom, top), 1.0f);
}

#endif
