// A world's logs and notes in memory, and writes to them as bytes.
#pragma once

#include <jansson.h>

#include "server/core/store.h"

// One more log than core knows of: the events that may not be in their streams yet.
#define LOG_UNEXPORTED ((store_log)7)

typedef struct kept_log {
    store_record *records;
    size_t count;
    size_t capacity;
} kept_log;

// A zeroed one is empty.
typedef struct contents {
    kept_log logs[LOG_UNEXPORTED + 1];
    size_t log_bytes; // About what the logs take as writes.
    json_t *notes;    // Their text, by name.
} contents;

void contents_clear(contents *c);

// Appends a write, without its world.
void contents_encode(const store_write *w, byte_buffer *writes);
// Returns false if they are corrupt. To apply the same writes again changes nothing.
bool contents_apply(contents *c, const char *writes, size_t size);
// Appends the writes that make it from nothing.
void contents_encode_all(const contents *c, byte_buffer *writes);

// The index of the first record whose number is above `after`, or else the count.
size_t contents_find(const kept_log *log, uint64_t after);
const char *contents_note(const contents *c, const char *name);
