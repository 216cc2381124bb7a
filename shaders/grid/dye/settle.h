// The parts of dye_settle's work on one cell.
#ifndef SHADERS_GRID_DYE_SETTLE_H
#define SHADERS_GRID_DYE_SETTLE_H

#include "shaders/common/distance.h"

// Fading takes off far less than a float's precision from any dye that can be seen.
FORMULA vec4 settle_cell(READS(vec4, shares), int region, vec4 before, vec4 carried, float keep) {
    int first = region * SHARES_SIZE;
    vec4 value = before + max(carried - before, NO_DYE) * shares[first + SHARE_OF_GAINS] -
                 max(before - carried, NO_DYE) * shares[first + SHARE_OF_LOSSES];
    return max(value * keep - FAINTEST_DYE, NO_DYE);
}

// For a brush that is no stroke.
FORMULA vec4 cover_cell(READS(float, pool), brush b, vec2 p, vec4 before) {
    figure f = b.outline;
    if (b.mode == BRUSH_HOLD)
        return figure_contains(PASS(pool), f, p) ? before * b.keep + b.value : before;

    vec2 at = picture_position(f, figure_local(f, p));
    if (at.x < 0.0f || at.y < 0.0f || at.x >= to_float(f.count) || at.y >= to_float(f.rows))
        return before;
    int i = f.first + 4 * (to_int(at.y) * f.count + to_int(at.x));
    return before * (1.0f - pool[i + 3]) + vec4(pool[i], pool[i + 1], pool[i + 2], 0.0f);
}

#endif
