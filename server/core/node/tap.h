// A tap: one front's hold on one of a node's worlds. It gets the world's state, and then its
// changes and events, once for all of that front's peers.
//
// Each of those has a peer here too, so that it counts as present, and its commands pass the gate
// as anyone's. Such a peer is sent nothing, and costs nothing while it only watches.
#pragma once

#include "server/core/node/branch.h"
#include "server/core/world.h"

typedef struct tap {
    LIST_ENTRY(tap) link;
    branch *branch;
    world *world;
    uint64_t number;
    void *guests;   // A tree of search.h.
    json_t *wishes; // What its front's peers watch, as reception.c writes it; or NULL.

    // Until it has had the state: how far its front had come with an earlier tap.
    bool is_waiting;
    uint64_t seen_epoch;
    uint64_t seen_tick;
    uint64_t seen_seq;
} tap;

void tap_take_letter(branch *b, const letter *l);

// `type` is "event", "change" or "standing".
void taps_tell(world *w, const char *type, const json_t *news);
// Sends the state to those that wait for it, once the world has come as far as they have seen.
void taps_advance(world *w, double now, double *next);
// The branch has room for another state.
void taps_wake_waiting(const branch *b);
void taps_dismiss(world *w, const fault *reason);
void taps_lose_branch(branch *b);
