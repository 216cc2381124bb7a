// A connection that stays open: a WebSocket, or a stream of Server-Sent Events. It moves messages
// between the socket and core's peer or, for the events of all worlds, a follower.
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
    bool needs_place; // As in `peer_options`.
    wire_format format;
    const json_t *subscription;
} session_options;

// Leaves the session on the connection. It writes nothing until `session_start`.
bool session_open(connection *c, const session_options *options, fault *f);
// The same for a stream of all worlds' events, after that position.
void session_follow(connection *c, const caller *who, uint64_t position);
// Wakes those streams, if there is news or the server is stopping.
void session_wake_followers(service *routes);
// Accepts NULL.
void session_destroy(session *s);

// The handshake, or the head of the stream, has been written.
void session_start(session *s);
// Takes the next piece of a WebSocket message.
void session_receive(session *s, const void *bytes, size_t size);
void session_receive_pong(session *s, const void *bytes, size_t size);

// These return false to have the connection closed. The last is called once a second.
bool session_end_wait(session *s);
bool session_write(session *s);
bool session_tend(session *s);
