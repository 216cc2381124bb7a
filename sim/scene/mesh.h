// A decoded OBJ file. It never changes, so scenes on any thread share it.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

#include "protocol/fault.h"

// Every vertex is used, and every triangle has an area.
typedef struct mesh {
    const float (*vertices)[3]; // In the file's units.
    const uint32_t (*triangles)[3];
    uint32_t vertex_count;
    uint32_t triangle_count; // At least one.
    float low[3];            // The corners of the box around it.
    float high[3];
    uint64_t digest; // Of the triangles' corners, however the file wrote them.
    atomic_size_t holders;
} mesh;

// Refuses one of more than `triangle_room` triangles. The caller holds the result.
mesh *mesh_decode(const void *obj, size_t length, size_t triangle_room, fault *f);
void mesh_hold(mesh *m);
void mesh_release(mesh *m);
