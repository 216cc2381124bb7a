// A second word a cell says how walls cut it. For its left face and then its bottom one it has the
// share that is open, and the distance from the face's middle to the nearest wall, up to one cell
// either way. Last is the share of the cell that is solid.
#ifndef SHADERS_GRID_CUT_H
#define SHADERS_GRID_CUT_H

#include "shaders/common/language.h"

#define CUT_STEPS 63.0f

FORMULA float cut_open_steps(uint cut, int axis) {
    return to_float(to_int(cut >> (13 * axis)) & 63);
}

FORMULA float cut_opening(uint cut, int axis) {
    return cut_open_steps(cut, axis) / CUT_STEPS;
}

FORMULA bool cut_is_open(uint cut, int axis) {
    return (cut >> (13 * axis) & 63u) != 0u;
}

FORMULA bool cut_is_whole(uint cut, int axis) {
    return (cut >> (13 * axis) & 63u) == 63u;
}

// In cells. It is above zero just when the face's middle is in fluid.
FORMULA float cut_distance(uint cut, int axis) {
    return to_float((to_int(cut >> (13 * axis + 6)) & 127) - 64) / CUT_STEPS;
}

FORMULA float cut_solid_share(uint cut) {
    return to_float(cut >> 26) / CUT_STEPS;
}

FORMULA uint cut_face(int axis, float opening, float wall_distance) {
    int steps = to_int(floorf(clamp(wall_distance, -1.0f, 1.0f) * CUT_STEPS + 0.5f));
    int signed_steps = wall_distance > 0.0f ? max(steps, 1) : steps;
    return (to_uint(opening * CUT_STEPS + 0.5f) | to_uint(signed_steps + 64) << 6) << (13 * axis);
}

FORMULA uint cut_solid(float share) {
    return to_uint(clamp(share, 0.0f, 1.0f) * CUT_STEPS + 0.5f) << 26;
}

#endif
