// Sums that many threads add to in any order, with the same result: 64-bit fixed point, in two
// words so that 32-bit atomics are enough. They hold ±2e9 in steps of 2e-10.
#ifndef SHADERS_FIXED_H
#define SHADERS_FIXED_H

#include "shaders/common/language.h"

STRUCT(fixed_sum) {
    uint fraction;
    uint whole;
};

// In two's complement.
FORMULA fixed_sum fixed_negated(fixed_sum sum) {
    fixed_sum result;
    result.fraction = 0u - sum.fraction;
    result.whole = ~sum.whole + (sum.fraction == 0u ? 1u : 0u);
    return result;
}

FORMULA fixed_sum fixed_from_float(float value) {
    float size = min(fabsf(value), 1.0e9f);
    fixed_sum result;
    result.whole = to_uint(size);
    result.fraction = to_uint((size - to_float(result.whole)) * 4294967296.0f);
    return value < 0.0f ? fixed_negated(result) : result;
}

FORMULA float fixed_to_float(fixed_sum sum) {
    bool is_negative = sum.whole >> 31 == 1u;
    fixed_sum size = is_negative ? fixed_negated(sum) : sum;
    float value = to_float(size.whole) + to_float(size.fraction) / 4294967296.0f;
    return is_negative ? -value : value;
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
