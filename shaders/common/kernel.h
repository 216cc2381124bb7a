// Declares a kernel to both compilers:
//
//     #define scale_BUFFERS(IN, OUT) IN(0, float, source) OUT(1, float, target)
//     KERNEL(scale, scale_params, 32, 8)
//
// The numbers are the tile: the items across and up that one workgroup covers. An OUT buffer may
// be read too. The GLSL body, scale.comp, starts with BIND(scale), which declares `params` and
// the buffers. The native body is NATIVE(scale) in a cpu/ folder.
#ifndef SHADERS_KERNEL_H
#define SHADERS_KERNEL_H

#include "shaders/common/language.h"

// The cost says how many ordinary items one of its own is worth, when threads share them out.
#define KERNEL(name, params_type, tile_width, tile_height)                                         \
    COSTLY_KERNEL(name, params_type, tile_width, tile_height, 1)

#ifdef GLSL

#extension GL_EXT_control_flow_attributes : require

#define COSTLY_KERNEL(name, params_type, tile_width, tile_height, cost)                            \
    struct name##_pushed {                                                                         \
        params_type value;                                                                         \
    };

#define BIND_IN(slot, type, name)                                                                  \
    layout(std430, binding = slot) restrict readonly buffer name##_block {                         \
        type name[];                                                                               \
    };
#define BIND_OUT(slot, type, name)                                                                 \
    layout(std430, binding = slot) restrict buffer name##_block {                                  \
        type name[];                                                                               \
    };
#define BIND(name)                                                                                 \
    name##_BUFFERS(BIND_IN, BIND_OUT) layout(push_constant) uniform pushed_block {                 \
        name##_pushed pushed;                                                                      \
    };
#define params pushed.value

#else

#define KERNEL_POINTER_IN(slot, type, name) const type *name;
#define KERNEL_POINTER_OUT(slot, type, name) type *name;
#define KERNEL_HANDLE(slot, type, name) struct buffer *name;

// `name_args` is what the native body gets, and `name_buffers` is what a solver fills in.
#define COSTLY_KERNEL(name, params_type, tile_width, tile_height, cost)                            \
    typedef params_type name##_params_type;                                                        \
    typedef struct name##_args {                                                                   \
        name##_BUFFERS(KERNEL_POINTER_IN, KERNEL_POINTER_OUT)                                      \
    } name##_args;                                                                                 \
    typedef struct name##_buffers {                                                                \
        name##_BUFFERS(KERNEL_HANDLE, KERNEL_HANDLE)                                               \
    } name##_buffers;                                                                              \
    enum {                                                                                         \
        name##_tile_width = (tile_width),                                                          \
        name##_tile_height = (tile_height),                                                        \
        name##_cost = (cost)                                                                       \
    };                                                                                             \
    extern const struct kernel name##_kernel;

#endif
#endif
