// Reads and clears a region's three sums in `totals`.
#ifndef SHADERS_GRID_TAKE_TOTALS_H
#define SHADERS_GRID_TAKE_TOTALS_H

FORMULA vec4 take_totals(WRITES(fixed_sum, totals), int region) {
    vec4 taken = vec4(0.0f, 0.0f, 0.0f, 0.0f);
    for (int i = 0; i < 3; i++) {
        taken[i] = fixed_to_float(totals[3 * region + i]);
        totals[3 * region + i] = fixed_from_float(0.0f);
    }
    return taken;
}

#endif
