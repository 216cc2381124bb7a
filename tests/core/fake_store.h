// A store in memory, whose faults a test chooses.
#pragma once

#include <jansson.h>

#include "server/core/store.h"

typedef struct fake_store {
    data_store base;
    json_t *logs;  // {WORLD/LOG: [[number, tick, bytes]]}
    json_t *notes; // {WORLD NAME: [world, name, text]}
    json_t *blobs; // {NAME: bytes}
    bool refuses_commits;
    bool refuses_blobs;
    bool disowns_commits;                                    // It carries them out, and then fails.
    void (*note_write)(void *context, const store_write *w); // May be NULL.
    void *note_context;
    size_t commit_count;
    size_t written_bytes;
} fake_store;

// With what `original` holds now, or empty if that is NULL.
fake_store *fake_store_create(const fake_store *original);
void fake_store_destroy(fake_store *s);

size_t fake_store_count(const fake_store *s, const char *world, store_log log);
// The blob with the highest number.
const char *fake_store_newest_blob(const fake_store *s);
// Flips a bit in the middle of a blob.
void fake_store_damage(fake_store *s, const char *blob_name);
