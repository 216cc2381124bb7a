// Defines a kernel's native body, and with it the kernel:
//
//     NATIVE(scale) {
//         for (int y = rows.first_row; y < rows.end_row; y++)
//             ... k.target[i] = params.factor * k.source[i];
//     }
#pragma once

#include "sim/compute/kernel.h"

// A body and all that it calls are compiled for several processors, and the loader picks what this
// one can run. That choice would come before ThreadSanitizer has started.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define NATIVE_TARGETS(...) __attribute__((flatten, target_clones(__VA_ARGS__, "default")))
#else
#define NATIVE_TARGETS(...)
#endif

#define WITH_AVX2 "arch=x86-64-v3"
#define WITH_AVX512 "arch=x86-64-v4"

#define NATIVE(id) NATIVE_FOR(id, WITH_AVX2)
// For bodies that gain by wider vectors and add no floats across a vector, which would round
// differently.
#define WIDE_NATIVE(id) NATIVE_FOR(id, WITH_AVX512, WITH_AVX2)

// For a function that a body calls.
#define NATIVE_PART static inline __attribute__((always_inline))

// A loop whose turns are independent.
#define vector_for _Pragma("omp simd") for

// Before an inner loop. GCC may otherwise merge it with the outer one, and vectorise neither.
#define keep_loops_apart() __asm__ volatile("")

#define NATIVE_BINDING_IN(slot, type, name) [slot] = {#name, #type, false},
#define NATIVE_BINDING_OUT(slot, type, name) [slot] = {#name, #type, true},
#define NATIVE_POINTER(slot, type, name) .name = buffers[slot],

#define NATIVE_FOR(id, ...)                                                                        \
    NATIVE_PART void id##_body(id##_params_type params, id##_args k, band rows);                   \
    NATIVE_TARGETS(__VA_ARGS__)                                                                    \
    static void id##_native(const void *params, void *const *buffers, band rows) {                 \
        id##_args k = {id##_BUFFERS(NATIVE_POINTER, NATIVE_POINTER)};                              \
        id##_body(*(const id##_params_type *)params, k, rows);                                     \
    }                                                                                              \
    _Static_assert(sizeof(id##_params_type) <= KERNEL_MAX_PARAMS_BYTES, "too many parameters");    \
    extern const shader id##_shader;                                                               \
    const kernel id##_kernel = {                                                                   \
        .name = #id,                                                                               \
        .tile_width = id##_tile_width,                                                             \
        .tile_height = id##_tile_height,                                                           \
        .cost = id##_cost,                                                                         \
        .params_bytes = sizeof(id##_params_type),                                                  \
        .binding_count = sizeof(id##_buffers) / sizeof(void *),                                    \
        .bindings = {id##_BUFFERS(NATIVE_BINDING_IN, NATIVE_BINDING_OUT)},                         \
        .shader = &id##_shader,                                                                    \
        .native = id##_native,                                                                     \
    };                                                                                             \
    NATIVE_PART void id##_body(id##_params_type params, id##_args k,                               \
                               __attribute__((unused)) band rows)
