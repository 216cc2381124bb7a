// Points, and the ways between them.
#ifndef SHADERS_GRID_WAYS_H
#define SHADERS_GRID_WAYS_H

#include "shaders/common/language.h"

FORMULA vec2 moved(vec2 p, vec2 direction, float amount) {
    return vec2(p.x + direction.x * amount, p.y + direction.y * amount);
}

FORMULA float longest_side(vec2 v) {
    return max(fabsf(v.x), fabsf(v.y));
}

#endif
