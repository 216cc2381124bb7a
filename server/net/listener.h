// The listening socket. It is ours and not libwebsockets', which binds every interface when asked
// for 127.0.0.1, does not say why a port failed, and spins when descriptors run out.
#pragma once

#include <uv.h>

#include "server/net/address.h"

typedef struct listener {
    int socket;
    authority bound; // The address in numbers, and the real port.
    uv_poll_t poll;
    void (*take)(void *context, int accepted); // Takes over a descriptor that does not block.
    void *context;
} listener;

// Binds and listens. Clients wait in the backlog until `listener_resume`.
bool listener_open(listener *l, uv_loop_t *loop, const authority *wanted, fault *f);
// The listener must stay where it is until the loop has turned.
void listener_close(listener *l);

// These two may be called in any state, from `take` too. It pauses by itself when the system has
// nothing left to accept with, so resume it now and then.
void listener_resume(listener *l);
void listener_pause(listener *l);
