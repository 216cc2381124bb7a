// The commands since a world's base checkpoint. Records are only ever added at the end and dropped
// from the start, and each is one line of text, so that a log on disk can hold the same.
#pragma once

#include "server/core/access.h"

typedef struct journal_record {
    uint64_t number; // 1, 2, 3... through all of a world's epochs.
    uint64_t tick;
    char *line; // JSON: the command without `id` and `key`, and with its author as `by`.
} journal_record;

// Zero is an empty one.
typedef struct journal {
    journal_record *records;
    size_t count;
    size_t capacity;
    size_t bytes;
    uint64_t last_number;
} journal;

void journal_append(journal *j, uint64_t tick, const caller *who, const command *c);
void journal_append_line(journal *j, uint64_t tick, const char *line, size_t length);
// A new journal with the records of the ticks `from` to `to`.
journal journal_copy(const journal *j, uint64_t from, uint64_t to);
// The number of the last record of that tick or an earlier one, even if it has been dropped.
uint64_t journal_number_at(const journal *j, uint64_t tick);
// Drops the records of that tick and of those before.
void journal_drop_through(journal *j, uint64_t tick);
// Drops them all. Numbers go on rising.
void journal_clear(journal *j);

// Returns the record's command. `*who` becomes `storage`, filled in, or NULL for the operator. It
// fails only for a line that was damaged in a store.
json_t *journal_read(const journal_record *record, caller *storage, const caller **who, fault *f);
