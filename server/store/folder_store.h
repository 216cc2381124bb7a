// A store in a folder: logs and notes in `sluice.db`, and each blob as a file in `checkpoints/`.
#pragma once

#include "server/core/store.h"

// The folder must exist. Fails if another process has it open.
data_store *folder_store_open(const char *folder, fault *f);
// Accepts NULL.
void folder_store_close(data_store *opened);
