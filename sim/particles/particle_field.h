// A field of particles as it lies on the device, and reading it back.
#pragma once

#include "sim/compute/compute.h"

// It holds until the next tick.
typedef struct particle_set {
    const struct cloud *cloud; // See cloud.h. Its positions are in spacings.
    double spacing;
    int count;
    int id_limit; // Every id is below it.
} particle_set;

// A value is `scale * max(stored + offset, least)`.
typedef struct particle_field {
    particle_set set;
    buffer *values;
    bool is_by_id; // Else they are in the cloud's order.
    int stride;    // This and the next count floats.
    int first;
    float offset;
    float least;
    double scale;
} particle_field;

// Returns the values in the order of the particles' ids. The caller frees them.
float *particle_field_read(device *d, particle_field from, int channels, fault *f);
