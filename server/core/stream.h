// One field of one world as frames: quantised on the device, compressed in the pool, and shared by
// every viewer. One frame is made at a time, and only when a viewer is due for it.
#pragma once

#include <stdint.h>

#include "server/core/outbox.h"

struct world;

typedef struct stream {
    message *newest;
    uint64_t version; // The world's `field_version` that it shows.
    bool is_encoding;
    struct ZSTD_CCtx_s *compressor; // The frame that is being made has the use of it.
} stream;

// Starts a frame of the tick last dispatched, unless one is under way. The audience hears of it.
void stream_request(struct world *w, size_t field_index);
// Frees what it can: all of it, unless a frame is under way.
void stream_clear(stream *s);
