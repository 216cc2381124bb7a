// The work of pressure_weigh on one coarse cell's left and bottom faces.
#ifndef SHADERS_GRID_PRESSURE_WEIGH_H
#define SHADERS_GRID_PRESSURE_WEIGH_H

#include "shaders/grid/pressure/coarsen.h"
#include "shaders/grid/pressure/face_weight.h"

FORMULA void weigh_faces(READS(uint, cuts), WRITES(float, x_weights), WRITES(float, y_weights),
                         level_params p, int x, int y) {
    lattice l = p.fine.cells;
    vec2 covered = vec2(0.0f, 0.0f);
    for (int i = 0; i < 2; i++) {
        covered.x += face_weight(PASS(cuts), l, p.metric, 0, min(2 * x, l.columns),
                                 min(2 * y + i, l.rows), false);
        covered.y += face_weight(PASS(cuts), l, p.metric, 1, min(2 * x + i, l.columns),
                                 min(2 * y, l.rows), false);
    }
    store_weights(PASS(x_weights), PASS(y_weights), p, x, y, covered);
}

#endif
