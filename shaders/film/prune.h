// Which of the flow's coefficients are worth sending. Reads `slopes`.
#ifndef SHADERS_FILM_PRUNE_H
#define SHADERS_FILM_PRUNE_H

#include "shaders/film/subband.h"

// Most have none anyway. It only compares: with nested `max` of negated integers, NVIDIA's driver
// 580 disagrees with the other back ends.
FORMULA bool may_have_symbol(int first, int second, int step) {
    int most = step / 32;
    return first > most || first < -most || second > most || second < -most;
}

// Its sums are whole and the rest is products, so that the back ends agree on a close call.
FORMULA bool is_worth_sending(READS(int, slopes), prune_params p, subband_place place, int y,
                              int axis, int coefficient) {
    int side = 2 << place.level;
    int first_x = min(place.column * side, p.plan.width - 1);
    int first_y = y / side * side;
    int end_x = min(first_x + side + 1, p.plan.width);
    int end_y = min(first_y + side + 1, p.plan.height);
    int sum = 0;
    for (int row = first_y; row < end_y; row++) {
        for (int i = row * p.plan.width + first_x; i < row * p.plan.width + end_x; i++)
            sum += slopes[2 * i + axis];
    }
    int weight = subband_weight(place.level, place.highs);
    int nodes = (end_x - first_x) * (end_y - first_y);
    return to_float(coefficient * coefficient) * to_float(sum) * (1024.0f * 1024.0f) >=
           p.worth * to_float(nodes * weight * weight);
}

#endif
