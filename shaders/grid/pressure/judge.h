// How pressure_summit decides whether a solve is done.
#ifndef SHADERS_GRID_PRESSURE_JUDGE_H
#define SHADERS_GRID_PRESSURE_JUDGE_H

// Before the first iteration, the progress is still that of the last solve.
FORMULA bool was_done(solve_progress s, summit_params p) {
    return p.iterations > 0 && s.is_done == 1.0f;
}

// The residual's norm is mostly its sharpest parts, and says little of what they add up to. No
// cross-section's flux can be off by more than the sum of its sizes, so with an inflow that must be
// within the tolerance too.
FORMULA solve_progress judge(solve_progress s, summit_params p, vec4 total) {
    float allowed = p.tolerance * p.tolerance;
    // Rounding a velocity leaves a divergence of some parts in ten million of it.
    float noise = 1e-13f * total[1] + 1e-22f;
    if (p.iterations == 0)
        s.reference = max(total[0], noise / allowed);
    s.iterations = to_float(p.iterations);
    s.remaining = total[0];
    s.top_speed = sqrtf(total[3]);
    bool leaks = p.inflow > 0.0f && total[2] > p.tolerance * p.inflow && s.remaining > noise;
    bool goes_on = leaks || s.remaining > allowed * s.reference;
    s.is_done = goes_on && p.iterations < MAX_ITERATIONS ? 0.0f : 1.0f;
    return s;
}

#endif
