// The work of pressure_aim on one region.
#ifndef SHADERS_GRID_PRESSURE_AIM_H
#define SHADERS_GRID_PRESSURE_AIM_H

#include "shaders/grid/take_totals.h"

// The direction is the correction, made conjugate to the last one. The step is the best along it.
FORMULA vec4 aim(WRITES(fixed_sum, totals), int region, float unit, float last_curvature) {
    vec4 total = take_totals(PASS(totals), region) * unit;
    float carry_over = last_curvature > 0.0f ? -total[2] / last_curvature : 0.0f;
    float curvature = total[1] + carry_over * total[2];
    // If the two were all but parallel, what is left is rounding: start afresh.
    if (curvature < 1e-4f * total[1]) {
        carry_over = 0.0f;
        curvature = total[1];
    }
    // Below this the fixed sums are too coarse, and the region's error too small to matter.
    bool can_step = curvature > 1e-7f * unit;
    return can_step ? vec4(total[0] / curvature, carry_over, curvature, 0.0f)
                    : vec4(0.0f, 0.0f, 0.0f, 0.0f);
}

#endif
