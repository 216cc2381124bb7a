// How to read a field of cells out of a buffer of floats, whatever its solver's storage.
#ifndef SHADERS_PROBE_VIEW_H
#define SHADERS_PROBE_VIEW_H

#include "shaders/common/lattice.h"

#define VIEW_MAX_CHANNELS 3

// A channel's value is the mean of two floats, times a scale. They are a cell's two faces, or the
// same float twice.
STRUCT(channel_view) {
    int first;
    int second;
    float scale;
};

STRUCT(field_view) {
    lattice cells;
    int floats_per_cell;
    int channel_count;
    channel_view channels[VIEW_MAX_CHANNELS];
};

#define VIEW_VALUE(values, view, cell, channel)                                                    \
    ((values[(cell) * (view).floats_per_cell + (view).channels[channel].first] +                   \
      values[(cell) * (view).floats_per_cell + (view).channels[channel].second]) *                 \
     (0.5f * (view).channels[channel].scale))

#endif
