// A peer as the rest of core sees it.
#pragma once

#include "server/core/intake.h"
#include "server/core/peer.h"
#include "server/core/world.h"

typedef struct view {
    cadence cadence; // Its rate is zero unless the peer subscribes to the field.
    bool is_waiting; // For the frame that is being made.
} view;

struct peer {
    LIST_ENTRY(peer) link;
    world *world; // NULL once it has ended.
    uint64_t connection;
    caller caller;
    encoding encoding;
    void (*wake)(void *context);
    void *context;
    size_t holds; // The transport's, and one for each request that has not been answered.

    intake_line intake;
    outbox outbox;
    fault ending;
    view views[MAX_STREAMS];
    cadence summaries;
};

// These do nothing to a peer that has ended. `peer_send` ends one that is too far behind.
void peer_send(peer *p, message *m);
void peer_send_newest(peer *p, int slot, message *m);
void peer_end(peer *p, const fault *reason);
// Ends the peer if its token has expired, and else returns the seconds that it has left.
double peer_check_expiry(peer *p, double utc);

// Fails if the scene lacks one of the fields.
bool peer_check_subscription(const scene *s, const subscribe_args *args, fault *f);
void peer_subscribe(peer *p, const subscribe_args *args);
