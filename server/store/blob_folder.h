// A store's blobs, as the files of one folder. See store.h for what each call promises.
#pragma once

#include "server/core/store.h"

typedef struct blob_folder {
    int descriptor; // Or -1.
    byte_buffer path;
} blob_folder;

// Opens `checkpoints` in the data folder, making it if need be. Close it even after a failure.
bool blob_folder_open(blob_folder *b, const char *data_folder, fault *f);
void blob_folder_close(blob_folder *b);

bool blob_folder_put(const blob_folder *b, const char *name, const void *bytes, size_t size,
                     fault *f);
bool blob_folder_get(const blob_folder *b, const char *name, byte_buffer *bytes, fault *f);
bool blob_folder_list(const blob_folder *b, blob_lister *take, void *context, fault *f);
void blob_folder_erase(const blob_folder *b, const char *name);
