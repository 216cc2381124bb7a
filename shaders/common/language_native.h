// C's half of language.h.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#define FORMULA static inline __attribute__((always_inline))
#define STRUCT(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name
#define READS(type, name) const type *restrict name
#define WRITES(type, name) type *restrict name
#define PASS(name) name
#define unrolled_for _Pragma("GCC unroll 16") for

typedef uint32_t uint;
typedef float vec4 __attribute__((vector_size(16)));
typedef struct vec2 {
    _Alignas(8) float x;
    float y;
} vec2;

#define vec2(x, y) ((vec2){x, y})
#define vec4(x, y, z, w) ((vec4){x, y, z, w})
#define to_int(x) ((int)(x))
#define to_uint(x) ((uint)(x))
#define to_float(x) ((float)(x))

// Each gives its second argument when the first is NaN, so a clamped position is always in range.
FORMULA float min_float(float a, float b) {
    return a < b ? a : b;
}

FORMULA float max_float(float a, float b) {
    return a > b ? a : b;
}

FORMULA int min_int(int a, int b) {
    return a < b ? a : b;
}

FORMULA int max_int(int a, int b) {
    return a > b ? a : b;
}

#ifdef __SSE__
#define min_vec4 _mm_min_ps
#define max_vec4 _mm_max_ps
#else
FORMULA vec4 min_vec4(vec4 a, vec4 b) {
    return vec4(min_float(a[0], b[0]), min_float(a[1], b[1]), min_float(a[2], b[2]),
                min_float(a[3], b[3]));
}

FORMULA vec4 max_vec4(vec4 a, vec4 b) {
    return -min_vec4(-a, -b);
}
#endif

#define min(a, b) _Generic((a), float : min_float, int : min_int, vec4 : min_vec4)(a, b)
#define max(a, b) _Generic((a), float : max_float, int : max_int, vec4 : max_vec4)(a, b)
#define clamp(x, low, high) min(max(x, low), high)
#define mix(a, b, t) ((a) + ((b) - (a)) * (t))

FORMULA float inverse_sqrt(float x) {
    return 1.0f / sqrtf(x);
}

// e^x for x <= 0, within a few parts in ten million. Unlike expf, a loop over it vectorises.
FORMULA float fast_exp(float x) {
    float twos = max(x * 1.44269504f, -125.0f);
    int whole = to_int(twos - 0.5f);
    float y = (twos - to_float(whole)) * 0.69314718f;
    float tail = 1.0f / 24 + y * (1.0f / 120 + y * (1.0f / 720));
    float series = 1.0f + y * (1.0f + y * (0.5f + y * (1.0f / 6 + y * tail)));

    int32_t bits = (whole + 127) << 23;
    float power;
    memcpy(&power, &bits, sizeof power);
    return series * power;
}
