// The host's vectors and turns, to and from those of kernels.
#pragma once

#include "shaders/common/language.h"
#include "sim/space.h"

static inline vec4 vec4_of(vector v, double fourth) {
    return vec4(v.x, v.y, v.z, fourth);
}

static inline vector vector_from(vec4 v, double scale) {
    return vector_times((vector){v[0], v[1], v[2]}, scale);
}

static inline vec4 turn_of(vector rotation) {
    quaternion q = quaternion_of_turn(rotation);
    return vec4_of(q.part, q.scalar);
}
