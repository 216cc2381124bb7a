// The one reduction that kernels use: three sums and a maximum.
#ifndef SHADERS_REDUCE_H
#define SHADERS_REDUCE_H

#include "shaders/common/language.h"

FORMULA vec4 reduce_pair(vec4 a, vec4 b) {
    vec4 result = a + b;
    result[3] = max(a[3], b[3]);
    return result;
}

#endif
