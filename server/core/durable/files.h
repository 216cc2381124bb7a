// Checkpoints as a store's blobs. Each has a number that no other has had; zero is none.
#pragma once

#include "server/core/checkpoint.h"
#include "server/core/hub.h"

typedef struct file_name {
    char text[STORE_NAME_SIZE];
} file_name;

file_name files_name(const char *world_name, uint64_t file);
// Returns the number in a blob's name, or zero if it is not a checkpoint's.
uint64_t files_number(const char *blob_name);

// Calls back with the file's number once it is durable, or with `f`. Without a store it calls back
// at once, with zero.
typedef void file_written(void *context, uint64_t file, const fault *f);
void files_write(hub *h, const char *world_name, checkpoint *c, file_written *done, void *context);

// Call it on LANE_BLOBS.
checkpoint *files_read(data_store *store, const char *world_name, uint64_t file, fault *f);
// Whether its fault says only that a cluster's store cannot be reached now, which is no damage.
bool files_are_away(const hub *h, const fault *f);

// Erases it after the next commit, which must be one that no longer refers to it.
void files_discard(hub *h, const char *world_name, uint64_t file);
