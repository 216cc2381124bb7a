// A connection that stays with one world: a WebSocket, or a stream of Server-Sent Events. It moves
// messages between the socket and core's peer.
#pragma once

#include "protocol/wire.h"
#include "server/net/connection.h"

#define SESSION_SUBPROTOCOL "sluice"

// Of a WebSocket message, and of a command's body over HTTP.
enum {
    COMMAND_MAX_BYTES = 1 << 20
};

typedef struct session session;

typedef struct session_options {
    const char *world;
    const visitor *visitor;
    bool is_event_stream;
    wire_format format;
    const json_t *subscription;
} session_options;

// Leaves the session on the connection. It writes nothing until `session_start`.
bool session_open(connection *c, const session_options *options, fault *f);
// Accepts NULL.
void session_destroy(session *s);

// The handshake, or the head of the stream, has been written.
void session_start(session *s);
// Takes the next piece of a WebSocket message.
void session_receive(session *s, const void *bytes, size_t size);
void session_receive_pong(session *s, const void *bytes, size_t size);
// For the TIMER callback that an ended WebSocket asks for, which then closes the connection.
void session_set_close_frame(session *s);

// These two return false to have the connection closed. The second is called once a second.
bool session_write(session *s);
bool session_tend(session *s);
