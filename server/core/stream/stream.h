// One form of a world's frames: read on the device's thread, encoded in the pool, and shared by
// every viewer. One tick is under way at a time, and only when a viewer is due for it.
#pragma once

#include "server/core/executor.h"
#include "server/core/stream/encoder.h"

struct hub;
struct world;

// The frames of one tick, by field. It has no fields if they could not be made.
typedef struct issue {
    uint64_t version; // The world's `field_version` that it shows. Zero is no issue.
    uint64_t tick;
    field_set fields;
    field_set unchanged; // One who has the issue before needs no frame of these.
    message *alone[MAX_FIELDS];
    message *predicted[MAX_FIELDS];
} issue;

void issue_clear(issue *i);

// Zero is one that has made nothing.
typedef struct stream {
    bool is_encoding;
    void *encoder;            // The tick that is under way has the use of it.
    const encoder_type *type; // Of the encoder.
    json_t *bodies;           // The poses in its last issue.
} stream;

// Most of it is as in a `draft`.
typedef struct stream_order {
    const encoder_type *type;
    field_set fields;
    bool wants_joins;
    double budget_bytes;
    int tier;
    int reel;
    int shrink;
    // Called on the loop thread, unless the epoch has ended. It takes the issue.
    void (*publish)(struct world *w, stream *s, const issue *made);
} stream_order;

// Starts an issue of the tick last dispatched. None may be under way.
void stream_request(struct world *w, stream *s, const stream_order *order);
// Forgets its encoder, unless a tick is under way.
void stream_clear(stream *s);

// Films of many worlds cost the device little more than one does. So they wait to be shot
// together: until the hub has advanced, and then while others of their urgency are being shot.
typedef struct film_line {
    task_queue waiting;
    size_t group_count; // With the device.
} film_line;

void streams_advance(struct hub *h);
// Before any other work for the device, which could change what they are to show.
void streams_submit_waiting(struct hub *h);
