// What a pipe world's summary says of its parts.
#pragma once

#include "server/core/world.h"

// By name: each inlet, outlet, valve, pump and tank, and each pipe that is cut off.
json_t *fittings_describe(const world *w);
