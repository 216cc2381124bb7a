// libwebsockets on our loop: takes accepted sockets, and routes its callbacks to their connections.
#pragma once

#include "server/net/listener.h"
#include "server/net/service.h"

enum {
    DEFAULT_CONNECTIONS = 16384
};

typedef struct transport transport;

// Sets the process's limit of descriptors.
transport *transport_create(uv_loop_t *loop, listener *source, service *routes, fault *f);
// Starts to take the listener's clients.
void transport_start(transport *t);
// Reads the certificate and the key again, in a server that has them.
bool transport_reload_tls(transport *t, fault *f);

// Writes to some of the WebSockets that have something to send. If there were any, the loop must
// turn again at once.
bool transport_flush(transport *t);

// Drops the connections that wait for nothing. The rest close once they have had their last word.
void transport_drop_idle(transport *t);
bool transport_is_empty(const transport *t);

// Closes whatever is left. Run the loop until it has no more to do, and then destroy the transport.
// Both accept NULL.
void transport_close(transport *t);
void transport_destroy(transport *t);
