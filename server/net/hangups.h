// Notices at once when the client of an event stream hangs up.
//
// While an HTTP response is open, libwebsockets polls its socket for input but reads none. So it
// never sees the end, and spins on it. libuv allows a socket one watcher; this is a second.
#pragma once

#include <uv.h>

#include "server/net/connection.h"

typedef struct hangups {
    int epoll;
    uv_poll_t poll;
} hangups;

void hangups_open(hangups *h, uv_loop_t *loop);
// It must stay where it is until the loop has turned.
void hangups_close(hangups *h);

// Drops the connection on any further input, since its client has nothing more to say.
void hangups_watch(hangups *h, connection *c);
// Call it before a watched connection is freed.
void hangups_forget(hangups *h, const connection *c);
