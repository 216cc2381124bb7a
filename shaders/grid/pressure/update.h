// The work of pressure_update on one face.
#ifndef SHADERS_GRID_PRESSURE_UPDATE_H
#define SHADERS_GRID_PRESSURE_UPDATE_H

#include "shaders/grid/pressure/face_weight.h"

// The step of the region in hand.
STRUCT(move) {
    float size;
    float carry_over;
    bool is_first;
    bool is_plain;
};

FORMULA move move_of(vec4 next_step, bool is_first, bool is_plain) {
    move m;
    m.size = next_step[STEP_LENGTH];
    m.carry_over = next_step[STEP_CARRY_OVER];
    m.is_first = is_first;
    m.is_plain = is_plain;
    return m;
}

// The new direction, at one cell.
FORMULA float heading(READS(float, search), READS(float, last_search), sum_params p, move m,
                      int i) {
    return m.is_first ? search[i] : search[i] + m.carry_over * last_search[p.last_direction + i];
}

// What the step adds to the flux through a face.
FORMULA float push(READS(uint, cuts), READS(float, search), READS(float, last_search), sum_params p,
                   move m, int axis, int x, int y) {
    int i = lattice_index(p.grid, x, y);
    float before = heading(PASS(search), PASS(last_search), p, m, i - axis_step(p.grid, axis));
    float after = heading(PASS(search), PASS(last_search), p, m, i);
    float weight = face_weight(PASS(cuts), p.grid, p.metric, axis, x, y, m.is_plain);
    return m.size * weight * (before - after);
}

#endif
