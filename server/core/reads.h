// Questions that only the device can answer. Each sees the tick last dispatched.
#pragma once

#include "server/core/world.h"

void read_samples(world *w, const sample_args *args, reply_slot waiting);
void read_field(world *w, const field *which, field_responder r);
