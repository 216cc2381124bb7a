// What the two forms of a liquid's `codec: compact` share.
#pragma once

#include "protocol/codec/column.h"
#include "protocol/codec/tracker.h"
#include "server/core/stream/encoder.h"

// A field of positions, frame after frame: the liquid's, or the walls'.
typedef struct chain {
    tracker tracker;
    uint64_t tick;
    uint64_t base;
} chain;

// Drafts the field's frames. `ids` may be NULL. A tick that comes twice has only join frames.
bool chain_encode(chain *c, draft *d, size_t field_index, const float *ids, fault *f);

// The list that `particles_encoder` last sent.
const cloud *particles_encoder_cloud(const void *state);

// Fills in a frame's details. `base` is NULL unless it is predicted.
void compact_describe(drafted_frame *frame, const reading *r, float step, const uint64_t *base);
// The values as they were read, with a step that suits them.
column_values compact_values(const draft *d, size_t field_index);
