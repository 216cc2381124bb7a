// The colour that stands for a cell or a particle of a field.
#pragma once

#include "server/core/hub.h"

// The values at the two ends of a field's colour map. For a vector they are lengths.
typedef struct colour_range {
    float low;
    float high;
} colour_range;

colour_range colours_find_range(const field_values *read);
// Gives 8-bit sRGB for the channels of one cell or particle.
void colours_paint(const field *which, colour_range range, const float *cell, uint8_t rgb[3]);
