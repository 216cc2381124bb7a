// Vectors in space, which are the first three numbers of a vec4, and unit quaternions.
#ifndef SHADERS_SPACE_H
#define SHADERS_SPACE_H

#include "shaders/common/language.h"

#define NOTHING vec4(0.0f, 0.0f, 0.0f, 0.0f)

FORMULA vec4 with_fourth(vec4 v, float fourth) {
    v[3] = fourth;
    return v;
}

FORMULA vec4 spatial(vec4 v) {
    return with_fourth(v, 0.0f);
}

FORMULA vec4 along_axis(int axis, float amount) {
    return vec4(axis == 0 ? amount : 0.0f, axis == 1 ? amount : 0.0f, axis == 2 ? amount : 0.0f,
                0.0f);
}

FORMULA float dot3(vec4 a, vec4 b) {
    vec4 products = a * b;
    return products[0] + products[1] + products[2];
}

FORMULA float length3(vec4 v) {
    return sqrtf(dot3(v, v));
}

FORMULA vec4 cross3(vec4 a, vec4 b) {
    return vec4(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0],
                0.0f);
}

// Shortened, if it is longer than that.
FORMULA vec4 at_most(vec4 v, float longest) {
    float squared = dot3(v, v);
    return squared > longest * longest ? v * (longest / sqrtf(squared)) : v;
}

FORMULA vec4 turned(vec4 turn, vec4 v) {
    vec4 twice = cross3(turn, v) * 2.0f;
    return v + twice * turn[3] + cross3(turn, twice);
}

FORMULA vec4 turn_undone(vec4 turn) {
    return with_fourth(-turn, turn[3]);
}

// `first`, and then `second`.
FORMULA vec4 turns_joined(vec4 first, vec4 second) {
    vec4 joined = with_fourth(first * second[3] + second * first[3] + cross3(second, first),
                              first[3] * second[3] - dot3(first, second));
    return joined / sqrtf(dot3(joined, joined) + joined[3] * joined[3]);
}

// Followed by a small turn, given as its axis times its angle.
FORMULA vec4 turned_further(vec4 turn, vec4 angle) {
    return turns_joined(turn, with_fourth(angle * 0.5f, 1.0f - dot3(angle, angle) / 12.0f));
}

#endif
