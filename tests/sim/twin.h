// A device that runs both bodies of every kernel on the same buffers, and fails the test if they
// disagree. The native result is the one that is kept, so that differences never add up.
#pragma once

#include "sim/compute/device.h"

// With `validate`, any message from Vulkan's validation layer aborts.
device *twin_open(bool validate);

// The name of a kernel that has not yet changed any buffer on this device, or NULL.
const char *twin_untried_kernel(const device *d);
