// The language that C and GLSL share, in which formulas and kernel declarations are written once.
//
// It is C with GLSL's `uint`, `vec2`, `vec4`, `min`, `max`, `clamp` and `mix`. A vec4 has
// arithmetic and is indexed, `v[0]`; a vec2 has only `x` and `y`. A formula that reads a buffer
// takes it as `READS(float, name)` and is given `PASS(name)`: GLSL cannot pass a buffer, so there
// the name must be that of one of the kernel's own.
#ifndef SHADERS_LANGUAGE_H
#define SHADERS_LANGUAGE_H

#ifdef GLSL

#define FORMULA
#define STRUCT(name) struct name
#define READS(type, name) int name##_is_bound
#define WRITES(type, name) int name##_is_bound
#define PASS(name) 0
#define unrolled_for [[unroll]] for

#define to_int(x) int(x)
#define to_uint(x) uint(x)
#define to_float(x) float(x)
#define fabsf abs
#define floorf floor
#define sqrtf sqrt
#define sinf sin
#define cosf cos
#define inverse_sqrt inversesqrt
#define fast_exp exp
#define float_bits floatBitsToUint
#define pack_halves packHalf2x16
#define unpack_halves unpackHalf2x16

#else

#include "shaders/common/language_native.h"

#endif
#endif
