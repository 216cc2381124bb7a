// One form of a world's frames: read on the device's thread, encoded in the pool, and shared by
// every viewer. One tick is under way at a time, and only when a viewer is due for it.
#pragma once

#include "server/core/cadence.h"
#include "server/core/stream/encoder.h"

struct world;

// The frames of one tick, by field. It has no fields if they could not be made.
typedef struct issue {
    uint64_t version; // The world's `field_version` that it shows. Zero is no issue.
    uint64_t base_version;
    field_set fields;
    message *alone[MAX_FIELDS];
    message *predicted[MAX_FIELDS];
} issue;

typedef struct stream {
    issue newest;
    bool is_encoding;
    void *encoder;            // The tick that is under way has the use of it.
    const encoder_type *type; // Of the encoder.

    // A predicted stream sets the pace for all its viewers.
    cadence cadence;
    double next_join;
} stream;

typedef struct stream_order {
    const encoder_type *type;
    field_set fields;
    bool wants_joins;
    double budget_bytes;
    int reel;
    // Called on the loop thread when the stream has its new issue.
    void (*publish)(struct world *w, stream *s);
} stream_order;

// Starts an issue of the tick last dispatched. None may be under way.
void stream_request(struct world *w, stream *s, const stream_order *order);
// Forgets its frames and, unless a tick is under way, its encoder.
void stream_clear(stream *s);
