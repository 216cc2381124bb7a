// What a world tells the store as it runs: its journal, keys, events and probe readings, and the
// note that says where it stands. docs/storage.md has their formats.
#pragma once

#include "server/core/history.h"

#define WORLD_NOTE "world"

struct world;

// Zero is that of a new world.
typedef struct dossier {
    bool has_changed; // Its note belongs in the next commit.
    bool has_ticked;  // Its note is behind, by ticks that could be run again.
    uint64_t last_key;
    uint64_t source;      // The digest of the scene that was last served under its name, or zero.
    bool is_served;       // It is still that scene's world: nobody has replaced it.
    uint64_t card_digest; // Of what a cluster's directory has been given.
} dossier;

void dossier_touch(struct world *w);
// These store what has just been added to the world.
void dossier_add_command(struct world *w);
void dossier_add_key(struct world *w, const char *key, const json_t *record);
// Takes an event that is numbered as the world's next, and publishes it once it is durable.
void dossier_add_event(struct world *w, json_t *event);
// Those under that name that are not yet durable, even if their world has been deleted.
size_t dossier_count_held_events(const hub *h, const char *world_name);
// Stores the readings of the ticks `from` to `to`.
void dossier_add_readings(struct world *w, uint64_t from, uint64_t to);
// Returns false for a record that is not one of readings.
bool dossier_restore_readings(probe_history *history, const store_record *record);

// For a world that now resets to another scene.
void dossier_set_origin(struct world *w);
void dossier_clear_keys(struct world *w);
// Drops all that is stored for a world, but for its events and its files.
void dossier_erase(hub *h, const char *world_name);

// Writes the notes that are due and starts their commit. Lowers `*next` to when more will be.
void dossier_advance(hub *h, double now, double *next);
