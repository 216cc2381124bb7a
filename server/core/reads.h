// Questions that only the device can answer. Each sees the tick last dispatched.
#pragma once

#include "server/core/world.h"

void read_samples(world *w, const sample_args *args, reply_slot waiting);
// Of a field of particles, it reads the `most` of the lowest ids.
void read_field(world *w, const field *which, size_t most, field_responder r);
