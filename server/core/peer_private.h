// A peer as the rest of core sees it.
#pragma once

#include "server/core/intake.h"
#include "server/core/peer.h"
#include "server/core/stream/view.h"
#include "server/core/world.h"

// Sending may end a peer, which takes it off the list.
#define FOR_EACH_PEER(p, w)                                                                        \
    for (peer * (p) = LIST_FIRST(&(w)->peers), *following;                                         \
         (p) && (following = LIST_NEXT(p, link), true); (p) = following)

struct peer {
    LIST_ENTRY(peer) link;
    world *world; // NULL once it has ended.
    uint64_t connection;
    caller caller;
    char name[CURSOR_NAME_SIZE]; // What a guest has asked to be called.
    encoding encoding;
    void (*wake)(void *context);
    void *context;
    size_t holds; // The transport's, and one for each request that has not been answered.

    json_t *greeting;             // Until it has had its `hello`: {"guest", "subscribe"}.
    size_t held_replies;          // That wait for a commit or, in a front, for the node.
    size_t relayed_subscriptions; // Among those.
    bool has_subscribed;          // On a node, where subscribing does nothing else.

    intake_line intake;
    outbox outbox;
    fault ending;
    view view;
    cadence summaries;
};

bool peer_is_socket(const peer *p);
// Adds one that is present, and has been sent nothing.
peer *peer_join(world *w, const peer_options *options, uint64_t connection);
// Gives up one of its `holds`.
void peer_release(peer *p);
// Sends its `hello`, and takes up its first subscription, unless that has been done.
void peer_greet(peer *p);
// As `peer_receive`, for a front's peer on a node, whose replies go to the responder.
void peer_pass_on(peer *p, const json_t *request, responder r);

// These do nothing to a peer that has ended. `peer_send` ends one that is too far behind.
void peer_send(peer *p, message *m);
void peer_send_newest(peer *p, int slot, message *m);
void peer_end(peer *p, const fault *reason);
// Ends the peer if its token has expired, and else returns the seconds that it has left.
double peer_check_expiry(peer *p, double utc);

void peer_subscribe(peer *p, const subscribe_args *args);
void peer_acknowledge(peer *p, uint64_t tick);
