// The work of pressure_measure on one cell, with its left and bottom faces.
#ifndef SHADERS_GRID_PRESSURE_MEASURE_H
#define SHADERS_GRID_PRESSURE_MEASURE_H

#include "shaders/grid/pressure/face_weight.h"

STRUCT(products) {
    float with_residual;
    float with_itself;
    float with_direction;
};

// As far as a face goes, a.Ab is the weighted product of the differences across it.
FORMULA products cell_products(READS(uint, cuts), READS(float, residual), READS(float, search),
                               READS(float, last_search), sum_params p, int x, int y, bool is_first,
                               bool is_plain) {
    int i = lattice_index(p.grid, x, y);
    products found;
    found.with_residual = residual[i] * search[i];
    found.with_itself = 0.0f;
    found.with_direction = 0.0f;
    unrolled_for (int axis = 0; axis < 2; axis++) {
        int before = i - axis_step(p.grid, axis);
        float rise = search[i] - search[before];
        float flux = face_weight(PASS(cuts), p.grid, p.metric, axis, x, y, is_plain) * rise;
        found.with_itself += flux * rise;
        if (!is_first)
            found.with_direction +=
                flux * (last_search[p.last_direction + i] - last_search[p.last_direction + before]);
    }
    return found;
}

#endif
