// What the fuzz targets share. Each is one file that defines the function below.
#pragma once

#include "server/core/playback.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// Takes the checkpoint, and starts it natively. NULL if it is refused, or too large to be quick.
playback *fuzz_start(checkpoint *start);
// Runs a tick, reads the world's state, and destroys it. Accepts NULL.
void fuzz_finish(playback *p);
