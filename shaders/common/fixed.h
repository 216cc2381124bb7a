// Sums that many threads add to in any order, with the same result: 64-bit fixed point, in two
// words so that 32-bit atomics are enough. They hold 0 to 4e9 in steps of 2e-10.
#ifndef SHADERS_FIXED_H
#define SHADERS_FIXED_H

#include "shaders/common/language.h"

STRUCT(fixed_sum) {
    uint fraction;
    uint whole;
};

FORMULA fixed_sum fixed_from_float(float value) {
    float bounded = clamp(value, 0.0f, 2.0e9f);
    fixed_sum result;
    result.whole = to_uint(bounded);
    result.fraction = to_uint((bounded - to_float(result.whole)) * 4294967296.0f);
    return result;
}

FORMULA float fixed_to_float(fixed_sum sum) {
    return to_float(sum.whole) + to_float(sum.fraction) / 4294967296.0f;
}

#ifndef GLSL
#define atomicAdd(target, value) __atomic_fetch_add(&(target), value, __ATOMIC_RELAXED)
#endif

// A macro, because GLSL's atomics must name the buffer.
#define FIXED_ADD(sum, value)                                                                      \
    do {                                                                                           \
        fixed_sum added = fixed_from_float(value);                                                 \
        uint before = atomicAdd((sum).fraction, added.fraction);                                   \
        uint carried_over = added.whole + (before + added.fraction < before ? 1u : 0u);            \
        if (carried_over != 0u)                                                                    \
            atomicAdd((sum).whole, carried_over);                                                  \
    } while (false)

#endif
