// What pressure_weigh and pressure_coarsen share: one coarse cell's left and bottom faces.
#ifndef SHADERS_GRID_PRESSURE_COARSEN_H
#define SHADERS_GRID_PRESSURE_COARSEN_H

// A weight is a face's open length over the gap between the centres beside it. `covered` is the sum
// of the weights of the two fine faces, for each axis.
FORMULA void store_weights(WRITES(float, x_weights), WRITES(float, y_weights), level_params p,
                           int x, int y, vec2 covered) {
    lattice fine = p.fine.cells;
    lattice coarse = p.coarse.cells;
    int to = lattice_index(coarse, x, y);

    // Where one cell spans a world that wraps, its faces would join it to itself.
    float across = coarse.columns == 1 ? 0.5f - 0.5f * coarse.wraps.x : 0.5f;
    float up = coarse.rows == 1 ? 0.5f - 0.5f * coarse.wraps.y : 0.5f;

    if (y < coarse.rows)
        x_weights[to] =
            across * covered.x *
            face_gap(min(2 * x, fine.columns), fine.columns, p.fine.last.x, fine.wraps.x) /
            face_gap(x, coarse.columns, p.coarse.last.x, fine.wraps.x);
    if (x < coarse.columns)
        y_weights[to] = up * covered.y *
                        face_gap(min(2 * y, fine.rows), fine.rows, p.fine.last.y, fine.wraps.y) /
                        face_gap(y, coarse.rows, p.coarse.last.y, fine.wraps.y);
}

FORMULA void coarsen_faces(WRITES(float, x_weights), WRITES(float, y_weights), level_params p,
                           int x, int y) {
    lattice l = p.fine.cells;
    int from = lattice_index(l, min(2 * x, l.columns), min(2 * y, l.rows));
    vec2 covered = vec2(x_weights[from], y_weights[from] + y_weights[from + 1]);
    if (2 * y < l.rows)
        covered.x += x_weights[from + l.stride];
    store_weights(PASS(x_weights), PASS(y_weights), p, x, y, covered);
}

#endif
