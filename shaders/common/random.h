// Random numbers that are a function of a seed and a key, and the same on every device.
#ifndef SHADERS_RANDOM_H
#define SHADERS_RANDOM_H

#include "shaders/common/language.h"

// The multipliers are from Wellons's search for hashes of low bias.
FORMULA uint scrambled(uint bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

// From 0 up to 1.
FORMULA float random_share(uint seed, int key) {
    return to_float(scrambled(seed + scrambled(to_uint(key))) >> 8) / 16777216.0f;
}

#endif
