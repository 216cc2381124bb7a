// The work of pressure_coarsen on one coarse cell's left and bottom faces.
#ifndef SHADERS_GRID_PRESSURE_COARSEN_H
#define SHADERS_GRID_PRESSURE_COARSEN_H

// A weight is a face's open length over the gap between the centres beside it.
FORMULA void coarsen_faces(WRITES(float, x_weights), WRITES(float, y_weights), level_params p,
                           int x, int y) {
    lattice fine = p.fine.cells;
    lattice coarse = p.coarse.cells;
    int fine_x = min(2 * x, fine.columns);
    int fine_y = min(2 * y, fine.rows);
    int from = lattice_index(fine, fine_x, fine_y);
    int to = lattice_index(coarse, x, y);

    // Where one cell spans a world that wraps, its faces would join it to itself.
    float across = coarse.columns == 1 ? 0.5f - 0.5f * coarse.wraps.x : 0.5f;
    float up = coarse.rows == 1 ? 0.5f - 0.5f * coarse.wraps.y : 0.5f;

    if (y < coarse.rows)
        x_weights[to] = across * (x_weights[from] + x_weights[from + fine.stride]) *
                        face_gap(fine_x, fine.columns, p.fine.last.x, fine.wraps.x) /
                        face_gap(x, coarse.columns, p.coarse.last.x, fine.wraps.x);
    if (x < coarse.columns)
        y_weights[to] = up * (y_weights[from] + y_weights[from + 1]) *
                        face_gap(fine_y, fine.rows, p.fine.last.y, fine.wraps.y) /
                        face_gap(y, coarse.rows, p.coarse.last.y, fine.wraps.y);
}

#endif
