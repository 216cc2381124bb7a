// One more field of a cloud's particles or of a shell's points, in their order.
//
// A clock is a field whose values all advance at about one pace, as ages do. The frame says how far
// they have come together, to a fraction of a step, and each says only when it slips from the rest.
#pragma once

#include "protocol/codec/cloud.h"
#include "protocol/codec/shell.h"

enum {
    CLOCK_STEPS = 64,     // In the whole of a share, or of a cycle.
    CLOCK_FRACTIONS = 256 // In a step.
};

// Zero is one that has had no frame.
typedef struct column {
    bool is_valid;
    uint32_t tick;
    int channels;
    float step; // A value is this times its element and the fraction.
    bool is_clock;
    bool wraps;   // A clock that comes round after CLOCK_STEPS.
    int fraction; // Zero, unless it is a clock.
    size_t count;
    slab elements;
    slab spare;
} column;

void column_clear(column *c);

// These follow the frame of the same tick that brought the cloud or the shell.
bool column_read(column *c, const cloud *on, coder *from, frame_kind kind);
bool column_read_on_shell(column *c, const shell *on, coder *from);

// Writing

// No clock is negative.
typedef enum clock_type {
    CLOCK_NONE,
    CLOCK_AGE,
    CLOCK_SHARE, // It stops short of CLOCK_STEPS.
    CLOCK_CYCLE,
} clock_type;

typedef struct column_values {
    const float *values; // By each point's `source` in a cloud, and in order in a shell.
    int channels;
    float step;
    clock_type clock; // Only for one channel of a cloud.
} column_values;

// The nearest whole number of steps that can be coded. NaN gives zero.
int32_t element_of(float value, float step);

// Whether the column stands at the cloud's frame before, so that it can be predicted.
bool column_has_base(const column *c, const cloud *on);
// Takes the values of the cloud's tick. With a base, it writes their predicted frame.
bool column_advance(column *c, const cloud *on, const column_values *given, packet *written);
bool column_write_join(column *c, const cloud *on, packet *written);
bool column_write_on_shell(column *c, const shell *on, const column_values *given, packet *written);
