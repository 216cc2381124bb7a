// Codes a few integers for each of a list of particles, in which neighbours in space come together.
//
// A particle that was in the last frame is expected to differ from those just before it as it did
// then. With running means m of this frame's values and of the last's,
//
//     expected = m(now) + persistence × (old − m(old))
//
// So whatever moves the liquid as a whole costs nothing. A new particle is expected to be like the
// last new one.
#pragma once

#include "protocol/codec/coder.h"

enum {
    SERIES_ACTIVITIES = 12,
    SERIES_FRACTIONS = 3,
};

typedef struct element {
    int32_t at[CODEC_MAX_CHANNELS];
} element;

// In 64ths.
typedef struct running_means {
    int64_t now[CODEC_MAX_CHANNELS];
    int64_t old[CODEC_MAX_CHANNELS];
} running_means;

// Start with `{.channels = ...}`.
typedef struct series {
    int channels;
    int persistence; // In 64ths.
    running_means means;
    uint64_t activity; // A running sum of the errors' sizes.
    element last_new;
    int last_new_class;
    integer_model kept[SERIES_ACTIVITIES][SERIES_FRACTIONS];
    integer_model added[CODEC_MAX_CHANNELS][SERIES_ACTIVITIES];
} series;

element series_code_kept(series *s, coder *c, element old, element now);
element series_code_new(series *s, coder *c, element now);

// Finds the persistence of least squared error. Start with zero, and add the kept particles in
// turn.
typedef struct series_fit {
    running_means means;
    double products;
    double squares;
} series_fit;

void series_fit_add(series_fit *fit, int channels, element old, element now);
// A reader's fit may be empty.
void series_code_persistence(series *s, coder *c, const series_fit *fit);
