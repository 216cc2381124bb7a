// Cuts a face into triangles by clipping its ears (Meisters, 1975), so that it may be concave.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    FACE_MAX_CORNERS = 4096
};

// Writes `count - 2` triangles, wound as the face is. A face that crosses itself gets that many
// too. Each test of a corner takes one from `budget`, and it fails when that is spent.
bool triangulate(const float (*vertices)[3], const uint32_t *corners, int count,
                 uint32_t (*triangles)[3], int64_t *budget);
