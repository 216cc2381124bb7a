// A decoded OBJ file. It never changes, so scenes on any thread share it.
#pragma once

#include <stdint.h>

typedef struct mesh {
    const float (*vertices)[3]; // In the file's units.
    const uint32_t (*triangles)[3];
    uint32_t vertex_count;
    uint32_t triangle_count; // At least one.
} mesh;
