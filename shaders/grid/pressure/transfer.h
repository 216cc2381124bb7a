// Moves values between two levels. Macros, so that they can read buffers or a workgroup's memory.
#ifndef SHADERS_GRID_PRESSURE_TRANSFER_H
#define SHADERS_GRID_PRESSURE_TRANSFER_H

// The sum of a coarse cell's children. Those beyond the fine level are ghosts, which hold zero.
#define CHILDREN_SUM(values, first, stride)                                                        \
    (values[first] + values[(first) + 1] + values[(first) + (stride)] +                            \
     values[(first) + (stride) + 1])

// A fine cell's value is its parent's, leaning towards the two nearest neighbours by as much as
// the faces to them are open. These are the indices for that, and the leans for a weight of 1.
STRUCT(kinship) {
    int parent;
    int x_face;
    int y_face;
    int x_neighbour;
    int y_neighbour;
    float x_lean;
    float y_lean;
};

// A place up to one beyond either end: round the world, or else the ghost there.
FORMULA int place_beside(int place, int count, float wraps) {
    return wraps == 0.0f ? place : place < 0 ? count - 1 : place == count ? 0 : place;
}

// For the child of coarse cell (x, y) that is 0 or 1 to the `right`, and `up`. An inner cell is in
// no first or last column or row, and it takes less to find.
FORMULA kinship kinship_of(level_params p, int x, int y, int right, int up, bool is_inner) {
    lattice fine = p.fine.cells;
    lattice coarse = p.coarse.cells;
    int other_x = x + 2 * right - 1;
    int other_y = y + 2 * up - 1;
    kinship k;
    k.x_lean = 0.25f / p.metric.x;
    k.y_lean = 0.25f / p.metric.y;
    if (!is_inner) {
        other_x = place_beside(other_x, coarse.columns, coarse.wraps.x);
        other_y = place_beside(other_y, coarse.rows, coarse.wraps.y);
        k.x_lean = offset_from_parent(2 * x + right, fine.columns, p.fine.last.x) /
                   (p.metric.x * cell_extent(y, coarse.rows, p.coarse.last.y));
        k.y_lean = offset_from_parent(2 * y + up, fine.rows, p.fine.last.y) /
                   (p.metric.y * cell_extent(x, coarse.columns, p.coarse.last.x));
    }
    k.parent = lattice_index(coarse, x, y);
    k.x_face = k.parent + right;
    k.y_face = k.parent + up * coarse.stride;
    k.x_neighbour = lattice_index(coarse, other_x, y);
    k.y_neighbour = lattice_index(coarse, x, other_y);
    return k;
}

FORMULA kinship kinship_of_cell(level_params p, int x, int y) {
    return kinship_of(p, x >> 1, y >> 1, x & 1, y & 1, false);
}

#define INTERPOLATED(values, x_weights, y_weights, k)                                              \
    (values[(k).parent] +                                                                          \
     (k).x_lean * x_weights[(k).x_face] * (values[(k).x_neighbour] - values[(k).parent]) +         \
     (k).y_lean * y_weights[(k).y_face] * (values[(k).y_neighbour] - values[(k).parent]))

// Copies the nth row's ends to the ghosts across the world, and likewise the nth column's.
#define WRAP_LINE(values, l, n)                                                                    \
    do {                                                                                           \
        if ((l).wraps.x > 0.0f && (n) < (l).rows) {                                                \
            values[lattice_index(l, -1, n)] = values[lattice_index(l, (l).columns - 1, n)];        \
            values[lattice_index(l, (l).columns, n)] = values[lattice_index(l, 0, n)];             \
        }                                                                                          \
        if ((l).wraps.y > 0.0f && (n) < (l).columns) {                                             \
            values[lattice_index(l, n, -1)] = values[lattice_index(l, n, (l).rows - 1)];           \
            values[lattice_index(l, n, (l).rows)] = values[lattice_index(l, n, 0)];                \
        }                                                                                          \
    } while (false)

#endif
