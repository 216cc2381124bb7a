// Making a folder with those above it, as `mkdir -p` does.
#pragma once

#include <sys/types.h>

#include "protocol/fault.h"

// Makes the folder that each slash in `path` ends, unless it exists.
bool folders_make_parents(const char *path, mode_t mode, fault *f);
