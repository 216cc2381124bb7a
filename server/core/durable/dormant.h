// Worlds that are in the store and not in the hub: one of a scene that the operator has not named
// this time, or one that could not be restored. The hub has their notes, as {WORLD: {NAME: note}}.
#pragma once

#include "server/core/hub.h"

// The world's own note, or NULL if it is not dormant.
const json_t *dormant_note(const hub *h, const char *name);
// Whether it is dormant, and has come anywhere or has saves.
bool dormant_has_past(const hub *h, const char *name);
// Deletes it, if it is dormant.
void dormant_discard(hub *h, const char *name);
// Adds the names of their files to a set.
void dormant_list_files(const hub *h, json_t *names);
