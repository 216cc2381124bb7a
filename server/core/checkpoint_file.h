// A checkpoint as bytes, which docs/checkpoints.md specifies:
//
//     "SLUICECK" | the version (4 bytes) | a zstd frame of JSON | a zstd frame for each array
//
// Any thread may call these.
#pragma once

#include "protocol/byte_buffer.h"
#include "server/core/checkpoint.h"

enum {
    CHECKPOINT_VERSION = 1
};

// Fills an empty buffer. It fails if there is no memory.
bool checkpoint_encode(const checkpoint *c, byte_buffer *out, fault *f);
// Whether its arrays fit its scene is found when a sim is made of it.
checkpoint *checkpoint_decode(const void *bytes, size_t size, fault *f);
