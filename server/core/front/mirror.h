// A front's copy of a world that its peers watch: a world without a sim, whose scene, events and
// frames come from a tap on the node that owns it. It outlasts any one node.
#pragma once

#include "server/core/front/errands.h"
#include "server/core/front/reception.h"
#include "server/core/front/trunk.h"

typedef struct mirror {
    trunk *trunk; // Of its tap, or NULL while it has none.
    uint64_t tap;
    bool is_attached; // The tap has sent the world's state, and now sends its news.
    bool is_loaded;   // Some tap has. Until then its peers wait for their `hello`.
    double retry_time;
    double detached_time;
    double deserted_time; // When its last peer left, or INFINITY.
    fault told;           // Why its peers take it to be unavailable, or STATUS_OK.
    char backend[16];
    reception reception;
    request_line requests;
    bool has_waiting; // Some of those have not been sent.
} mirror;

// Returns the mirror, which may be new, if the world exists and the caller may view it.
world *mirror_reach(hub *h, const caller *who, const char *name, fault *f);
// Ends its peers, and takes it out of the hub.
void mirror_close(world *w, const fault *reason);

// Whether it has the world's state from a node that still answers.
bool mirror_is_served(const world *w);
// Whether the subscription's `after` is beyond the last event that it has heard of.
bool mirror_lacks_events(const world *w, const json_t *subscription);

void mirror_note_join(struct peer *p);
// Only tells the node of the peer.
void mirror_introduce(const world *w, const struct peer *p);
void mirror_note_leave(world *w, uint64_t connection);
// The directory has news of the world.
void mirror_note_card(world *w);
void mirror_take_letter(world *w, const letter *l);

// Takes the head, and returns it addressed to the mirror's tap.
json_t *mirror_address(const world *w, json_t *head);
// Sends that, unless there is no tap.
void mirror_tell(const world *w, json_t *head);
// Lets go of its tap, and seeks another after a moment.
void mirror_detach(world *w);
void mirrors_lose_trunk(hub *h, const trunk *t);

// Call it at each beat. It may close the mirror.
void mirror_tend(world *w, double now);
void mirror_advance(world *w, double now, double *next);
