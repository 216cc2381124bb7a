// The one way that commands reach a world: parse, permit, limit, and then apply all or none.
#pragma once

#include "server/core/peer.h"
#include "server/core/world.h"

enum {
    GATE_MAX_COMMANDS = 4096, // In one array.
    GATE_KEPT_KEYS = 16384,   // For each world.
};

// A request's assets, decoded before it came to the gate.
typedef struct request_assets {
    album decoded;
    const json_t *faulty_command; // The first whose image is of no use, or NULL.
    fault fault;
} request_assets;

typedef struct sender {
    const caller *caller; // NULL for the operator.
    peer *peer;           // If it came over a socket.
    const char *trigger;  // If it is a trigger's `then`.
    bool is_live;    // A client has just sent it, so limits that know the clock or the flags apply.
    bool is_derived; // Replay will make it again, so it stays out of the journal.
    const request_assets *assets; // If NULL, the gate decodes them itself.
} sender;

// The request is a command or an array of them.
void gate_apply(world *w, const sender *from, const json_t *request, responder r);
// Takes the record of a key that a command has spent: [its fingerprint, the tick of its reply].
void gate_remember_key(world *w, const char *key, json_t *record);
// Applies the commands that the last tick's triggers left. Each failure is an event.
void gate_apply_triggers(world *w);
