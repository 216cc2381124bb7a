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

FORMULA kinship kinship_of(level_params p, int x, int y) {
    lattice fine = p.fine.cells;
    lattice coarse = p.coarse.cells;
    kinship k;
    k.parent = lattice_index(coarse, x >> 1, y >> 1);
    k.x_face = k.parent + (x & 1);
    k.y_face = k.parent + (y & 1) * coarse.stride;
    k.x_neighbour = k.parent + 2 * (x & 1) - 1;
    k.y_neighbour = k.parent + (2 * (y & 1) - 1) * coarse.stride;
    k.x_lean = offset_from_parent(x, fine.columns, p.fine.last.x) /
               (p.metric.x * cell_extent(y >> 1, coarse.rows, p.coarse.last.y));
    k.y_lean = offset_from_parent(y, fine.rows, p.fine.last.y) /
               (p.metric.y * cell_extent(x >> 1, coarse.columns, p.coarse.last.x));
    return k;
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
