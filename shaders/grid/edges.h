// The world's edges: left, right, bottom and top. A set of them has bit 1 << edge for each.
#ifndef SHADERS_GRID_EDGES_H
#define SHADERS_GRID_EDGES_H

#include "shaders/common/lattice.h"

#define EDGE_COUNT 4

FORMULA bool edges_have(uint edges, int which) {
    return (edges >> which & 1u) == 1u;
}

// The edge that a place just outside the lattice lies along, or -1 if there is none: it is inside,
// or has only gone round the world.
FORMULA int edge_before(lattice l, int x, int y) {
    if ((x < 0 || x >= l.columns) && l.wraps.x == 0.0f)
        return x < 0 ? 0 : 1;
    if ((y < 0 || y >= l.rows) && l.wraps.y == 0.0f)
        return y < 0 ? 2 : 3;
    return -1;
}

// The weight that is left to the world at a position among `columns` by `rows` values, which stand
// at whole positions, when there are zeros beyond some edges.
FORMULA float share_inside(uint edges, float x, float y, int columns, int rows) {
    if (edges == 0u)
        return 1.0f;
    float left = max(x + 1.0f, edges_have(edges, 0) ? 0.0f : 1.0f);
    float right = max(to_float(columns) - x, edges_have(edges, 1) ? 0.0f : 1.0f);
    float bottom = max(y + 1.0f, edges_have(edges, 2) ? 0.0f : 1.0f);
    float top = max(to_float(rows) - y, edges_have(edges, 3) ? 0.0f : 1.0f);
    return min(min(left, right), 1.0f) * min(min(bottom, top), 1.0f);
}

#endif
