// Declares a kernel to both compilers:
//
//     #define scale_BUFFERS(IN, OUT) IN(0, float, source) OUT(1, float, target)
//     KERNEL(scale, scale_params, 32, 8)
//
// The numbers are the tile: the items across and up that one workgroup covers. An OUT buffer may
// be read too. The GLSL body, scale.comp, starts with BIND(scale), which declares `params` and
// the buffers. The native body is NATIVE(scale) in a cpu/ folder.
//
// One dispatch covers the same run of many worlds, with a layer of workgroups for each. So a GLSL
// body uses only x and y, and gives no array of its own the name of a buffer. Where it reads a
// vector from a buffer whole, it takes any part from that copy: lavapipe 22.3 gets `v[i]` followed
// by `v[i].w` wrong.
#ifndef SHADERS_KERNEL_H
#define SHADERS_KERNEL_H

#include "shaders/common/language.h"
#include "shaders/common/table.h"

// The cost says how many ordinary items one of its own is worth, when threads share them out.
#define KERNEL(name, params_type, tile_width, tile_height)                                         \
    COSTLY_KERNEL(name, params_type, tile_width, tile_height, 1)

#ifdef GLSL

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require

#define COSTLY_KERNEL(name, params_type, tile_width, tile_height, cost)                            \
    struct name##_row {                                                                            \
        uvec4 address_pairs[TABLE_ADDRESSES / 2];                                                  \
        params_type value;                                                                         \
    };

// Workgroups start from the bottom. A body that defines DOWNWARDS before it includes this starts
// from the top, to meet what the kernel before it has left in the cache.
#ifdef DOWNWARDS
#define OWN_GROUP ivec2(gl_WorkGroupID.x, gl_NumWorkGroups.y - 1 - gl_WorkGroupID.y)
#else
#define OWN_GROUP ivec2(gl_WorkGroupID.xy)
#endif
#define OWN_ITEM (OWN_GROUP * ivec2(gl_WorkGroupSize.xy) + ivec2(gl_LocalInvocationID.xy))

#define OWN_ROW table_rows[gl_WorkGroupID.z]
#define params OWN_ROW.value

// cmake/compile_shader.cmake lets a body write `name[i]` for an item.
#define BIND_BUFFER(slot, type, name, access)                                                      \
    layout(buffer_reference, std430) access buffer name##_block {                                  \
        type items[];                                                                              \
    };                                                                                             \
    uvec2 name##_address() {                                                                       \
        uvec4 pair = OWN_ROW.address_pairs[slot / 2];                                              \
        return slot % 2 == 0 ? pair.xy : pair.zw;                                                  \
    }
#define BIND_IN(slot, type, name) BIND_BUFFER(slot, type, name, restrict readonly)
#define BIND_OUT(slot, type, name) BIND_BUFFER(slot, type, name, restrict)
#define BIND(name)                                                                                 \
    layout(std430, binding = 0) uniform runs_block {                                               \
        name##_row table_rows[TABLE_ROWS];                                                         \
    };                                                                                             \
    name##_BUFFERS(BIND_IN, BIND_OUT)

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
