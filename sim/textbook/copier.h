// The baseline of a device's bandwidth: a kernel that only copies.
#pragma once

#include "sim/compute/device.h"

typedef struct copier copier;

// It holds twice that many bytes, which are rounded up to whole vectors.
copier *copier_create(device *d, size_t bytes, fault *f);
void copier_destroy(copier *c);

// Copies them so many times in one batch, each after the last.
bool copier_run(copier *c, int count, fault *f);
