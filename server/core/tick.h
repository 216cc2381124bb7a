// A tick of several worlds: one task for the device, and what comes of it.
#pragma once

#include "server/core/world.h"

// Dispatches one tick of each. The hub has one such task out at a time.
void tick_dispatch(hub *h, world *const *worlds, size_t count);
// Whether any batch is.
bool tick_is_running(const hub *h);

// These are for a tick that finished in a rerun: its events, and those with its probes' history.
void tick_publish_crossings(world *w);
void tick_take_readings(world *w);
