// A tick of several worlds: one task for the device, and what comes of it.
#pragma once

#include "server/core/world.h"

// Dispatches one tick of each. The hub has one such task out at a time.
void tick_dispatch(hub *h, world *const *worlds, size_t count);
