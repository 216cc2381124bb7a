// The folder that a run's results go to. They gather in its subfolder `unfinished-N`, and take the
// place of an earlier run's only once they are complete. A hidden file lists those of the last
// run, and no others are ever removed or replaced.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "protocol/byte_buffer.h"
#include "protocol/fault.h"

// Tells whether a file of this name would be one of the run's, or be taken for one.
typedef struct name_filter {
    bool (*matches)(const void *context, const char *name);
    const void *context;
} name_filter;

typedef struct run_folder {
    const char *path;
    name_filter claimed;
    byte_buffer unfinished; // The subfolder's path, while it exists.
    json_t *written;        // A set of names.
} run_folder;

// Makes the folder. Fails if it cannot be written, or if someone else's file has a claimed name.
// Close it whether or not that fails.
bool run_folder_open(run_folder *folder, const char *path, name_filter claimed, fault *f);
bool run_folder_check_room(const run_folder *folder, double bytes, fault *f);
// Moves the files up into the folder, in place of the earlier run's.
bool run_folder_publish(run_folder *folder, fault *f);
// Says where any files are that were not published.
void run_folder_close(run_folder *folder);

// A file that gets its name only once it is whole.
typedef struct draft {
    FILE *stream; // NULL unless it is open.
    run_folder *folder;
    char name[128];
} draft;

bool draft_open(draft *d, run_folder *folder, const char *name, fault *f);
// Fails, and discards it, if a write has failed.
bool draft_check(draft *d, fault *f);
// Both of these close it.
bool draft_keep(draft *d, fault *f);
void draft_discard(draft *d);
