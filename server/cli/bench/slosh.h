// A tank of sloshing water, as a viewer gets it: positions and dye, 30 times a second. One half
// starts three times as deep as the other and has another colour.
#pragma once

#include "protocol/codec/decoder.h"
#include "server/cli/bench/bench.h"
#include "server/core/stream/encoder.h"

enum {
    SLOSH_FRAME_RATE = 30
};

typedef struct slosh {
    scene *scene;
    sim *sim;
    subject about;
    size_t dye_index;
    uint64_t tick;
    int64_t frame_count; // To be measured.
} slosh;

// Sums over the frames so far.
typedef struct pipeline_totals {
    double position_bytes; // Of whole messages.
    double dye_bytes;
    double read_ms;
    double encode_ms;
    double decode_ms;
} pipeline_totals;

// An encoder, and the decoder of a viewer who has all its frames.
typedef struct pipeline {
    const encoder_type *type;
    void *encoder;
    decoder *decoder;
    draft draft;      // The last.
    float *positions; // As they were decoded, from compact frames.
    size_t count;
    pipeline_totals totals;
} pipeline;

bool slosh_create(slosh *s, device *d, const bench_options *options, fault *f);
void slosh_destroy(slosh *s);
// Runs the ticks up to the next frame.
bool slosh_advance(slosh *s, fault *f);
// The true values. The caller frees them.
float *slosh_read(const slosh *s, size_t field_index, size_t *count, fault *f);

pipeline pipeline_create(const encoder_type *type);
void pipeline_destroy(pipeline *c);
// Sends the tick's positions and dye.
bool pipeline_send(pipeline *c, const slosh *s, fault *f);
