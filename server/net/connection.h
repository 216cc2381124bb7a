// One client's socket. It carries exchanges one after another, until one turns it into a session.
#pragma once

#include <sys/queue.h>

#include "server/net/service.h"

struct lws;

// Those that have something to send, and have not asked libwebsockets to call back for it.
typedef TAILQ_HEAD(ready_queue, connection) ready_queue;

typedef struct connection {
    LIST_ENTRY(connection) link;
    TAILQ_ENTRY(connection) ready_link;
    ready_queue *ready;
    bool is_ready;
    meter meter; // For its downloads.
    struct transport *transport;
    struct hangups *hangups;
    service *service;
    struct lws *wsi;
    ip_address peer;
    seat seat; // A trusted proxy's connection has that of the client of its last request.
    struct exchange *exchange; // Or NULL.
    struct session *session;   // Or NULL.
    bool is_parked;
    bool is_surplus;    // It came when the server was full, and only gets told so.
    bool takes_no_more; // We answered with `Connection: close`.
    int body_endings;   // How often libwebsockets has said that the request's body is over.
} connection;

// Writes bytes as they are, once the socket has room. libwebsockets keeps a copy of what the socket
// does not take.
bool connection_write_http(connection *c, const void *bytes, size_t size);

// While an HTTP response is open, libwebsockets polls the socket for input and reads none, so it
// would spin once the client hung up. Park the connection while its answer is worked out.
void connection_park(connection *c);
// Unparks it, and asks for a WRITEABLE callback.
void connection_wake(connection *c);
// Puts a WebSocket in the ready queue, or takes it out.
void connection_set_ready(connection *c, bool is_ready);
// Whether the client has sent something that nobody has read, or has hung up.
bool connection_has_input(const connection *c);

// Closes the socket soon, without a word, and never from within this call.
void connection_drop(connection *c);
