// Particles' positions on a fine lattice, each frame predicted from the one before.
//
// Both ends keep the same list, and sort it along a Morton curve after each frame. So ids never
// travel, neighbours in the list move alike, and every other field follows in the same order.
#pragma once

#include "protocol/codec/series.h"

#define NO_ORIGIN UINT32_MAX

typedef struct cloud_point {
    element position; // In steps.
    element motion;   // Since the frame before.
    uint32_t origin;  // Its place in that frame's list, or NO_ORIGIN.
    uint32_t source;  // A writer's own: its place in what was last given to `cloud_advance`.
} cloud_point;

// Zero is one that has had no frame.
typedef struct cloud {
    bool is_valid;
    bool has_base; // The last frame was a predicted one.
    uint32_t tick;
    uint32_t base;
    size_t base_count;
    int dimensions;
    float step; // In metres.
    size_t count;
    slab points;
    slab spare;
    slab keys;
} cloud;

void cloud_clear(cloud *c);
// A frame that is refused leaves it waiting for a join frame.
bool cloud_read(cloud *c, coder *from, frame_kind kind);

// Writing

// The list that follows a cloud's: one point for each of its own, with NO_ORIGIN if that is gone,
// and then the new ones. Only positions, origins and sources need be set.
typedef struct cloud_change {
    uint32_t tick;
    cloud_point *points;
    size_t new_count;
} cloud_change;

// Makes a cloud valid and empty.
void cloud_begin(cloud *c, int dimensions, float step);
// Moves on to the next list, and writes the predicted frame that does the same for a reader.
bool cloud_advance(cloud *c, const cloud_change *change, packet *written);
// Writes the frame that brings any reader to where the cloud is.
bool cloud_write_join(cloud *c, packet *written);
