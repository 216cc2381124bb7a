// Which subband a coefficient lies in.
#ifndef SHADERS_FILM_SUBBAND_H
#define SHADERS_FILM_SUBBAND_H

#include "shaders/film/kernels.h"

STRUCT(subband_place) {
    int level;
    int highs;
    int column; // Within the subband.
};

FORMULA subband_place subband_at(sheet plan, int x, int y) {
    subband_place place;
    place.level = -1;
    do {
        place.level++;
        int lows = level_length(plan.width, place.level + 1);
        place.column = x < lows ? x : x - lows;
        place.highs = (x < lows ? 0 : 1) + (y >> place.level & 1);
    } while (place.highs == 0 && place.level < plan.levels - 1);
    return place;
}

#endif
