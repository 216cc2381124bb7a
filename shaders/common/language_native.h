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

// GCC vectorises the minimum of two variables as one instruction, but that of a variable and a
// constant as several. So kernels add to such a constant a zero that it cannot see.
#ifdef IN_NATIVE_KERNEL
extern const float unseen_zero;
#define AS_VARIABLE(x) (__builtin_constant_p(x) ? (x) + unseen_zero : (x))
#else
#define AS_VARIABLE(x) (x)
#endif

// Each gives its second argument when the first is NaN, so a clamped position is always in range.
FORMULA float min_float(float a, float b) {
    b = AS_VARIABLE(b);
    return a < b ? a : b;
}

FORMULA float max_float(float a, float b) {
    b = AS_VARIABLE(b);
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

FORMULA uint float_bits(float x) {
    uint bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

FORMULA float float_of_bits(uint bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

// The nearest half-precision float, of one below 65,504 in size. Adding a half leaves a subnormal
// one in the last bits.
FORMULA uint half_bits(float x) {
    float size = fabsf(x);
    uint normal = (float_bits(size) - (112u << 23) + 0x1000u) >> 13;
    uint subnormal = float_bits(size + 0.5f) - float_bits(0.5f);
    return (float_bits(x) >> 16 & 0x8000u) | (size < 0x1p-14f ? subnormal : normal);
}

// Scaling moves the exponent's bias. Kernels flush subnormal floats to zero, and so halves too.
FORMULA float float_of_half(uint bits) {
    return float_of_bits(to_uint(to_int(bits << 16) >> 3) & 0x8fffe000u) * 0x1p112f;
}

FORMULA uint pack_halves(vec2 v) {
    return half_bits(v.x) | half_bits(v.y) << 16;
}

FORMULA vec2 unpack_halves(uint word) {
    return vec2(float_of_half(word), float_of_half(word >> 16));
}

// e^x for x <= 0, within a few parts in ten million. Unlike expf, a loop over it vectorises.
FORMULA float fast_exp(float x) {
    // Floats are in the order of their bits. Comparing them as floats would become a branch.
    int size = min(to_int(float_bits(fabsf(x * 1.44269504f))), to_int(float_bits(125.0f)));
    float twos = -float_of_bits(to_uint(size));
    int whole = to_int(twos - 0.5f);
    float y = (twos - to_float(whole)) * 0.69314718f;
    float tail = 1.0f / 24 + y * (1.0f / 120 + y * (1.0f / 720));
    float series = 1.0f + y * (1.0f + y * (0.5f + y * (1.0f / 6 + y * tail)));

    return series * float_of_bits(to_uint(whole + 127) << 23);
}
