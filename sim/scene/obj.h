// Reads the polygons of a Wavefront OBJ file, and passes over its normals, materials and groups.
#pragma once

#include <stdint.h>

#include "protocol/fault.h"

// As the file has them. Its owner frees both arrays, after a failure too.
typedef struct obj_geometry {
    float (*vertices)[3];
    uint32_t (*triangles)[3];
    size_t vertex_count;
    size_t triangle_count;
} obj_geometry;

// Fills a zeroed `out`. An error names the file's line.
bool obj_read(const void *bytes, size_t length, size_t triangle_room, obj_geometry *out, fault *f);
