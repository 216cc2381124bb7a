// The writing end of a cloud: it follows particles by their ids from frame to frame.
#pragma once

#include "protocol/codec/cloud.h"

// Zero is one that has had no frame.
typedef struct tracker {
    cloud cloud;
    slab ids;    // Of the last frame, by source.
    slab places; // Where each of those is in the new frame.
    slab next;
    slab is_kept;
} tracker;

// Who is who. Each list is in the order of the positions.
typedef struct identities {
    const float *ids; // Whole numbers that rise. NULL stands for 0, 1, 2...
    // Who has begun anew since the last frame, under the same id. If NULL, any that swerves far
    // has.
    const bool *is_reborn;
} identities;

typedef struct tracked_particles {
    uint32_t tick;
    int dimensions;
    double spacing;
    size_t count;           // At most CODEC_MAX_POINTS.
    const float *positions; // In metres.
    identities known;
} tracked_particles;

void tracker_clear(tracker *t);
// Takes a frame, in which no position moves by a tenth of a spacing. If the cloud then `has_base`,
// the predicted frame has been written.
bool tracker_advance(tracker *t, const tracked_particles *given, packet *written);
