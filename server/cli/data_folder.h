// Where the data folder is.
#pragma once

#include <limits.h>

#include "protocol/fault.h"

// Finds the path of a file in it. `given` is --data, or NULL for the default.
bool data_folder_path(const char *given, const char *file_name, char path[PATH_MAX], fault *f);
