// What the forms of `codec: compact` for particles share.
#pragma once

#include "protocol/codec/column.h"
#include "protocol/codec/tracker.h"
#include "server/core/stream/encoder.h"

// A field of positions, frame after frame: the particles', or the walls'.
typedef struct chain {
    tracker tracker;
    uint64_t tick;
    uint64_t base;
} chain;

// Drafts the field's frames. A tick that comes twice has only join frames.
bool chain_encode(chain *c, draft *d, size_t field_index, identities known, fault *f);
// The same for a field of the particles that the chain has just taken. It fails only for memory.
bool chain_encode_column(const chain *on, column *c, draft *d, size_t field_index,
                         column_values given);

// The list that `particles_encoder` last sent.
const cloud *particles_encoder_cloud(const void *state);

// Fills in a frame's details. `base` is NULL unless it is predicted.
void compact_describe(drafted_frame *frame, const reading *r, float step, const uint64_t *base);
// The values as they were read, with a step that suits them.
column_values compact_values(const draft *d, size_t field_index);
