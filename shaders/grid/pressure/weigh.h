// The work of pressure_weigh on one cell's left and bottom faces.
#ifndef SHADERS_GRID_PRESSURE_WEIGH_H
#define SHADERS_GRID_PRESSURE_WEIGH_H

#include "shaders/grid/open_face.h"

// The pressure is zero on an open edge itself, half a cell from the centre beside it.
FORMULA void weigh_faces(READS(uint, cells), WRITES(float, x_weights), WRITES(float, y_weights),
                         level_params p, int x, int y) {
    lattice l = p.fine.cells;
    int index = lattice_index(l, x, y);
    bool is_left_open = y < l.rows && face_clearance(PASS(cells), l, 0, x, y) > 0;
    bool is_bottom_open = x < l.columns && face_clearance(PASS(cells), l, 1, x, y) > 0;
    x_weights[index] = is_left_open ? p.metric.x / face_gap(x, l.columns, 1.0f) : 0.0f;
    y_weights[index] = is_bottom_open ? p.metric.y / face_gap(y, l.rows, 1.0f) : 0.0f;
}

#endif
