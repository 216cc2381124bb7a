// A field of particles as it lies on the device, and reading it back.
#pragma once

#include "sim/compute/compute.h"

// It holds until the next tick.
typedef struct particle_set {
    const struct cloud
        *cloud; // See cloud.h. Its positions are in spacings. NULL if every id is in use.
    double spacing;
    int count;
    int id_limit; // Every id is below it.
} particle_set;

// A value is `scale * max(stored + offset, least)`.
typedef struct particle_field {
    particle_set set;
    buffer *values; // NULL stands for the ids themselves, where there is no cloud.
    bool is_by_id;  // Else they are in the cloud's order.
    int stride;     // This and the next count floats.
    int first;
    float offset;
    float least;
    double scale;
} particle_field;

// Returns the values in the order of the particles' ids, for the first `most`, which are no more
// than there are. The caller frees them.
float *particle_field_read(device *d, particle_field from, int channels, size_t most, fault *f);
