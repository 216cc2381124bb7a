// A world's dye, or a swarm's density map, as a viewer of the best tier gets it, 30 times a second,
// beside the truth.
#pragma once

#include <stdio.h>

#include "server/core/playback.h"
#include "server/core/stream/encoder.h"

enum {
    CLIP_FRAME_RATE = 30
};

// Gives a tick's commands to the playback.
typedef bool clip_script(void *context, playback *p, uint64_t tick, fault *f);

typedef struct clip_plan {
    const scene *scene;
    clip_script *script;
    void *context;
    double lead_seconds; // Run before the first frame.
    double seconds;
    double megabits; // The budget for a second.
    FILE *truth;     // These take rgb24 frames, and the messages.
    FILE *decoded;
    FILE *stream;
} clip_plan;

// The times are means for a frame.
typedef struct clip_result {
    int width;
    int height;
    int frames;
    double mean_level;  // Of 255.
    double mean_motion; // In pixels a frame. NaN for a swarm.
    double psnr;
    double megabits; // A second.
    double device_ms;
    double dispatches;
    double encode_ms; // With the device's share.
    double decode_ms;
} clip_result;

bool clip_record(device *d, const clip_plan *plan, clip_result *result, fault *f);
double psnr_of(double squared_error, double count);
