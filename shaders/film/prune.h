// Which of the flow's coefficients are worth sending. Reads `slopes`.
#ifndef SHADERS_FILM_PRUNE_H
#define SHADERS_FILM_PRUNE_H

#include "shaders/film/subband.h"

// Most have none anyway.
FORMULA bool may_have_symbol(int first, int second, int step) {
    return 32 * max(max(first, -first), max(second, -second)) > step;
}

// For each axis, the least size that is.
FORMULA vec2 least_worth_sending(READS(vec2, slopes), prune_params p, subband_place place, int y) {
    int side = 2 << place.level;
    int first_x = min(place.column * side, p.plan.width - 1);
    int first_y = y / side * side;
    int end_x = min(first_x + side + 1, p.plan.width);
    int end_y = min(first_y + side + 1, p.plan.height);
    vec2 sum = vec2(1e-6f, 1e-6f);
    for (int row = first_y; row < end_y; row++) {
        for (int i = row * p.plan.width + first_x; i < row * p.plan.width + end_x; i++)
            sum = vec2(sum.x + slopes[i].x, sum.y + slopes[i].y);
    }
    float enough = p.worth * to_float((end_x - first_x) * (end_y - first_y));
    float weight = to_float(subband_weight(place.level, place.highs)) / 1024.0f;
    return vec2(sqrtf(enough / sum.x) * weight, sqrtf(enough / sum.y) * weight);
}

#endif
