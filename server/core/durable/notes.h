// A store's notes, from being read off the loop thread until the hub has them.
#pragma once

#include "server/core/hub.h"

// Zero is an empty one.
typedef struct stored_notes {
    json_t *rows; // Each is [world, name, document].
    fault fault;  // Of one that is corrupt.
} stored_notes;

// A `note_reader` for them.
void notes_take(void *notes, const char *world_name, const char *name, const char *text);
// Gives the hub its dormant worlds, its departures and its cursors.
void notes_file(hub *h, const stored_notes *notes);
void notes_clear(stored_notes *notes);
