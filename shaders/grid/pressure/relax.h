// What the kernels that relax a level share.
#ifndef SHADERS_GRID_PRESSURE_RELAX_H
#define SHADERS_GRID_PRESSURE_RELAX_H

#include "shaders/grid/pressure/transfer.h"

// The share of a cell's residual that, added to its correction, would remove it.
FORMULA float relaxation_rate(float left, float right, float below, float above) {
    float diagonal = left + right + below + above;
    return diagonal > 0.0f ? 1.0f / diagonal : 0.0f;
}

// How much of that each half sweep takes. Those in the middle overshoot, to reach longer waves. The
// last stops short: a whole one would heap all that is left on one colour, which has a larger norm.
FORMULA float relaxation(int half_sweep) {
    int sweep = half_sweep >> 1;
    if ((half_sweep & 1) == 0)
        return sweep == 0 ? 1.05f : sweep == 1 ? 1.4f : 1.2f;
    return sweep == 0 ? 1.25f : sweep == 1 ? 1.35f : 0.7f;
}

// Where the world wraps, a halo goes on round it. Elsewhere it ends in ghosts, which stay at zero.
FORMULA int place_or_ghost(int place, int count, float wraps) {
    return wraps > 0.0f ? place_within(place, count, wraps) : clamp(place, -1, count);
}

#endif
