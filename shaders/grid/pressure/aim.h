// The work of pressure_aim on one region.
#ifndef SHADERS_GRID_PRESSURE_AIM_H
#define SHADERS_GRID_PRESSURE_AIM_H

#include "shaders/grid/take_totals.h"

// The direction is the correction, made conjugate to the last one. The step is the best along it,
// once what is owed has been taken.
FORMULA vec4 step_for(vec4 total, float unit, float last_curvature, float owed) {
    float carry_over = last_curvature > 0.0f ? -total[2] / last_curvature : 0.0f;
    float curvature = total[1] + carry_over * total[2];
    // If the two were all but parallel, what is left is rounding: start afresh.
    if (curvature < 1e-4f * total[1]) {
        carry_over = 0.0f;
        curvature = total[1];
    }
    // Below this the fixed sums are too coarse, and the region's error too small to matter.
    bool can_step = curvature > 1e-7f * unit;
    return can_step ? vec4((total[0] - owed * total[2]) / curvature, carry_over, curvature, owed)
                    : vec4(0.0f, 0.0f, 0.0f, owed);
}

FORMULA vec4 aim(WRITES(fixed_sum, totals), WRITES(fixed_sum, tried_totals), sum_params p,
                 int region, float unit, vec4 last_step) {
    vec4 total;
    TAKE_TOTALS(totals, region, total);
    if (p.follows_trial == 0)
        return step_for(total * unit, unit, p.is_first == 1 ? 0.0f : last_step[STEP_CURVATURE],
                        0.0f);

    vec4 tried_total;
    TAKE_TOTALS(tried_totals, region, tried_total);
    vec4 tried = step_for(tried_total * unit, unit, 0.0f, 0.0f);
    return step_for(total * unit, unit, tried[STEP_CURVATURE], tried[STEP_LENGTH]);
}

#endif
