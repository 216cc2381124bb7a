// A kernel: one name, one parameter struct and one list of buffers, with two bodies.
// shaders/common/kernel.h says how one is declared.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    KERNEL_MAX_BUFFERS = 12,
    KERNEL_MAX_PARAMS_BYTES = 128,
};

// The items that one call of a native body covers: whole rows, starting on a tile's boundary.
// Calls run side by side, and what they compute must not depend on how the rows were divided.
typedef struct band {
    int width;
    int first_row;
    int end_row;
} band;

typedef struct binding {
    const char *name;
    const char *type;
    bool is_written;
} binding;

// The build generates one for each shader.
typedef struct shader {
    size_t index; // In the kernel table.
    const uint32_t *spirv;
    size_t spirv_bytes;
} shader;

typedef struct kernel {
    const char *name;
    int tile_width;
    int tile_height;
    int cost;
    size_t params_bytes;
    size_t binding_count;
    binding bindings[KERNEL_MAX_BUFFERS];
    const shader *shader;
    void (*native)(const void *params, void *const *buffers, band rows);
} kernel;

// Every kernel of the program. The build generates it.
typedef struct kernel_table {
    const kernel *const *kernels;
    size_t count;
} kernel_table;
