// The native back end's arenas.
#pragma once

#include "sim/compute/backend.h"

bool cpu_allocate(device *d, arena *a, fault *f);
void cpu_release(device *d, arena *a);
