// What has happened to the world "w" through all its epochs, kept apart from the hub, so that what
// clients are told can be held against it and against a run that nothing disturbed.
#pragma once

#include "tests/core/vault.h"

enum {
    CHRONICLE_MAX_ENTRIES = 1 << 15
};

extern const char *const chronicle_scenes[2];

typedef struct era {
    uint64_t life;   // The epoch in which the world was last made or replaced, with its keys.
    size_t scene;    // That it began with.
    uint64_t parent; // The epoch that it goes on from, or zero.
    uint64_t first_tick;
    uint64_t last_tick;
    size_t cause; // The id of the command that began it, or zero.
} era;

// One application of a command.
typedef struct deed {
    size_t id;
    uint64_t epoch;
    uint64_t tick;
    uint64_t number; // In the journal.
    bool is_copy;    // A save brought it along.
} deed;

typedef struct chronicle {
    rig *rig;
    client witness;
    json_t *commands;  // By id, as their senders wrote them.
    json_t *last_sent; // The id of each player's last command, by name.
    size_t next_scene; // Of the world that is being made.
    json_t *events;    // Those that reached the disk, by `seq` less one.
    json_t *hashes;    // Each is a description of the world.
    uint64_t last_number;
    uint64_t stored_epoch;
    uint64_t stored_number; // Of the last command on the disk, or the highest if it was deleted.
    uint64_t epoch;
    era eras[CHRONICLE_MAX_ENTRIES];
    deed deeds[CHRONICLE_MAX_ENTRIES];
    size_t deed_count;
} chronicle;

chronicle *chronicle_create(rig *r);
void chronicle_destroy(chronicle *c);

// These return the command with an `id` and a `key`. An input is one that the journal will have.
json_t *chronicle_add_command(chronicle *c, const caller *who, json_t *request);
json_t *chronicle_add_input(chronicle *c, const caller *who, bool is_stroke, double draw);

// Call it after each thing that the hub does.
void chronicle_observe(chronicle *c);
// Before a hub ends, and once the next has recovered.
void chronicle_look_away(chronicle *c);
void chronicle_recover(chronicle *c);
// For a fake store.
void chronicle_note_write(void *context, const store_write *w);

// These fail the test if a client should not have been told this.
void chronicle_check_success(const chronicle *c, const json_t *answer);
void chronicle_check_event(const chronicle *c, const json_t *event);
// Runs every epoch again from its scene, and compares the events and the hashes.
void chronicle_check_replays(const chronicle *c);
