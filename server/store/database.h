// A store's logs and notes, in SQLite. See store.h for what each call promises, and
// docs/storage.md for the schema. One thread at a time may use it.
#pragma once

#include "server/core/store.h"

typedef struct database database;

// Opens or makes `sluice.db` in the folder, and brings an older schema up to date.
database *database_open(const char *folder, fault *f);
// Accepts NULL.
void database_close(database *d);

bool database_commit(database *d, const store_write *first, fault *f);
bool database_read_log(database *d, const char *world, store_log log, uint64_t after,
                       record_reader *take, void *context, fault *f);
bool database_read_notes(database *d, note_reader *take, void *context, fault *f);
