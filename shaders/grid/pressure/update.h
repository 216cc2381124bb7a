// The work of pressure_update on one face.
#ifndef SHADERS_GRID_PRESSURE_UPDATE_H
#define SHADERS_GRID_PRESSURE_UPDATE_H

#include "shaders/grid/pressure/face_weight.h"

// The step of the region in hand.
STRUCT(move) {
    float size;
    float carry_over;
    float owed;
    bool is_first;
    bool is_plain;
};

FORMULA move move_of(vec4 next_step, bool is_first, bool is_plain) {
    move m;
    m.size = next_step[STEP_LENGTH];
    m.carry_over = next_step[STEP_CARRY_OVER];
    m.owed = next_step[STEP_OWED];
    m.is_first = is_first;
    m.is_plain = is_plain;
    return m;
}

// The new direction, at one cell.
FORMULA float heading(READS(float, search), READS(float, last_search), sum_params p, move m,
                      int i) {
    return m.is_first ? search[i] : search[i] + m.carry_over * last_search[p.last_direction + i];
}

// What is owed to its pressure.
FORMULA float owed_at(READS(float, last_search), sum_params p, move m, int i) {
    return m.is_first ? 0.0f : m.owed * last_search[p.last_direction + i];
}

// What the step adds to the flux through a face. What is owed is far larger, so its difference is
// taken apart, where it is exact.
FORMULA float push(READS(uint, cuts), READS(float, search), READS(float, last_search), sum_params p,
                   move m, int axis, int x, int y) {
    int after = lattice_index(p.grid, x, y);
    int before = after - axis_step(p.grid, axis);
    float fall = m.size * (heading(PASS(search), PASS(last_search), p, m, before) -
                           heading(PASS(search), PASS(last_search), p, m, after));
    if (!m.is_first)
        fall += m.owed *
                (last_search[p.last_direction + before] - last_search[p.last_direction + after]);
    return face_weight(PASS(cuts), p.grid, p.metric, axis, x, y, m.is_plain) * fall;
}

#endif
