// One HTTP request and its response. A route answers exactly once, at once or later; an exchange
// whose client has gone lives on until then.
#pragma once

#include "server/net/response.h"
#include "server/net/routes.h"

typedef enum exchange_phase {
    EXCHANGE_READING,
    EXCHANGE_WORKING,
    EXCHANGE_WRITING,
} exchange_phase;

typedef struct exchange {
    service *service;
    connection *connection;    // NULL once the client has gone.
    struct question *question; // On a node, in place of a client: see backstage.h.
    http_request request;
    bool is_upgrade;
    ip_address client;
    route_match match;
    visitor visitor; // Unless the route is public.
    byte_buffer body;

    exchange_phase phase;
    size_t unread_bytes; // Of the body.
    response_writer writer;
    int idle_seconds;
} exchange;

// For routes. After any of these the exchange may be gone.

void exchange_send(exchange *x, const response *r);
// Takes the document.
void exchange_send_json(exchange *x, response r, json_t *document);
void exchange_fail(exchange *x, const fault *f);
// Answers with core's body, and 200 or the fault's status.
responder exchange_responder(exchange *x);

// For the transport. Those that return false ask it to close the connection.

// Reads the head of a request, and runs its route unless there is a body to wait for.
void exchange_begin(connection *c);
// The same for a WebSocket's handshake. It leaves a session on the connection, or has refused.
bool exchange_upgrade(connection *c);
void exchange_receive(exchange *x, const void *bytes, size_t size);
void exchange_end_body(exchange *x);
bool exchange_write(exchange *x);
// Called once a second.
bool exchange_tend(exchange *x);
// Parts the exchange from its connection. Accepts NULL.
void exchange_abandon(exchange *x);
