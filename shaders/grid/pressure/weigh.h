// The work of pressure_weigh on one cell's left and bottom faces.
#ifndef SHADERS_GRID_PRESSURE_WEIGH_H
#define SHADERS_GRID_PRESSURE_WEIGH_H

#include "shaders/grid/cut.h"

// The pressure is zero on an open edge itself, half a cell from the centre beside it.
FORMULA void weigh_faces(READS(uint, cuts), WRITES(float, x_weights), WRITES(float, y_weights),
                         level_params p, int x, int y) {
    lattice l = p.fine.cells;
    int index = lattice_index(l, x, y);
    uint cut = cuts[index];
    x_weights[index] = cut_opening(cut, 0) * p.metric.x / face_gap(x, l.columns, 1.0f, l.wraps.x);
    y_weights[index] = cut_opening(cut, 1) * p.metric.y / face_gap(y, l.rows, 1.0f, l.wraps.y);
}

#endif
