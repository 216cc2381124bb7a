// Takes a checkpoint of a live world. The device's thread only copies the state out: the pool
// readies the memory before, and packs the arrays after.
#pragma once

#include "server/core/world.h"

// It gets a checkpoint to own, or `f`. That is `conflict` if the world has stopped, or has begun
// another epoch. It may be closed by then.
typedef void snapshot_taken(void *context, checkpoint *taken, const fault *f);

void snapshot_take(world *w, snapshot_taken *done, void *context);
