// The density map is blurred by a binomial filter whose standard deviation is one cell. A narrower
// one leaves so much of the individuals' noise that a stream could not carry it.
#ifndef SHADERS_SWARM_BLUR_H
#define SHADERS_SWARM_BLUR_H

#include "shaders/swarm/map.h"

#define BLUR_REACH 2

FORMULA float blur_weight(int offset) {
    return offset == 0 ? 0.375f : offset == 1 || offset == -1 ? 0.25f : 0.0625f;
}

// The edges are mirrors, which keeps the total.
FORMULA int mirrored(int place, int count) {
    return place < 0 ? -1 - place : place >= count ? 2 * count - 1 - place : place;
}

#endif
