// The work of pressure_try on one cell.
#ifndef SHADERS_GRID_PRESSURE_TRY_H
#define SHADERS_GRID_PRESSURE_TRY_H

#include "shaders/grid/pressure/update.h"

FORMULA float cell_leftover(READS(uint, cuts), READS(float, residual), READS(float, search),
                            READS(float, last_search), sum_params p, int x, int y, bool is_plain) {
    move whole = move_of(vec4(1.0f, 0.0f, 0.0f, 0.0f), true, is_plain);
    float left = push(PASS(cuts), PASS(search), PASS(last_search), p, whole, 0, x, y);
    float right = push(PASS(cuts), PASS(search), PASS(last_search), p, whole, 0, x + 1, y);
    float bottom = push(PASS(cuts), PASS(search), PASS(last_search), p, whole, 1, x, y);
    float top = push(PASS(cuts), PASS(search), PASS(last_search), p, whole, 1, x, y + 1);
    return residual[lattice_index(p.grid, x, y)] + ((left - right) + (bottom - top));
}

#endif
