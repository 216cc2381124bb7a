// A peer: the session of one WebSocket or one event stream with one world.
//
// The transport pulls. Core says when there is something to send, and the transport takes one
// message each time that its socket is writeable, so a slow reader skips frames and holds none
// back. A peer that core has ended stays valid until the transport detaches it.
#pragma once

#include "protocol/wire.h"
#include "server/core/hub.h"
#include "server/core/message.h"
#include "server/core/stream/judge.h"

typedef struct peer peer;

typedef struct peer_options {
    const struct caller *caller; // Copied. The peer ends when it expires.
    const char *guest;           // The secret that `hello` gives a caller without a name, or NULL.
    wire_format format;          // Frames are MessagePack in either.
    // Gets events only, each as one whole record of Server-Sent Events, whatever the format.
    bool is_event_stream;
    bool needs_place;           // Its first record gives the last event's `seq` as its `id`.
    const json_t *subscription; // The arguments of a first `subscribe`, or NULL.
    // Asks for a call of `peer_take` when the socket is writeable. It may be called at any time
    // from within `peer_attach` on, and must not call back into core.
    void (*wake)(void *context);
    void *context;
} peer_options;

// Fails, having sent nothing, on an unknown world, a lack of permission or a bad subscription.
peer *peer_attach(hub *h, const char *world_name, const peer_options *options, fault *f);
// Frees the peer, whoever ended it. Accepts NULL.
void peer_detach(peer *p);

// Takes a command or an array of them: any document as it was parsed, which is only read. Core
// may keep a reference, so it must not change afterwards.
void peer_receive(peer *p, const json_t *request);
// Sends a failure for a message that could not be parsed. `id` may be NULL.
void peer_refuse(peer *p, const json_t *id, const fault *f);

// While `peer_has_output`, take a ping if there is one and else a message; `wake` is called only
// once it has been false. The caller releases the message once it is written. There may be none
// after all, when others have used up the server's allowance.
bool peer_take_ping(peer *p, ping *taken);
message *peer_take(peer *p);
// The client has answered the ping of that number.
void peer_receive_pong(peer *p, uint32_t serial);
bool peer_has_output(const peer *p);

// Why core ended the peer, or NULL while it goes on. Ending counts as output, and always wakes the
// transport: when `peer_take` gives NULL and this is set, close the socket with this reason.
//   STATUS_NOT_FOUND           its world was deleted
//   STATUS_UNAUTHENTICATED     its token expired
//   STATUS_PERMISSION_DENIED   its player was kicked
//   STATUS_RESOURCE_EXHAUSTED  it let too many messages pile up, so its socket may never drain
//   STATUS_UNAVAILABLE         the server is stopping
const fault *peer_ending(const peer *p);
