// What is remembered of deleted worlds, so that `epoch` and `seq` keep rising under their names.
#pragma once

#include "server/core/hub.h"

#define DEPARTURE_NOTE "deleted"

typedef struct last_numbers {
    uint64_t epoch;
    uint64_t seq;
    uint64_t source; // As in a dossier, so that the next world of the name counts as a replacement.
} last_numbers;

typedef struct departures {
    json_t *by_name; // Each is {"name", "epoch", "seq", "source"}.
    json_t *recent;  // The same for those whose events and cursors are still stored.
    // The highest among those that had to be forgotten. An unknown name starts above them.
    last_numbers forgotten;
} departures;

void departures_init(departures *d);
void departures_clear(departures *d);

// Those in the note of a world, or of a departure.
last_numbers departures_read(const json_t *note);

void departures_add(hub *h, const char *name, last_numbers last);
// Returns what a new world of that name starts above.
last_numbers departures_take(hub *h, const char *name);
// Takes up a stored note. That of the world "" is for the forgotten.
void departures_restore(hub *h, const char *name, json_t *note);
// For a node that has let go of the name. Its note stays in the store.
void departures_forget(hub *h, const char *name);
