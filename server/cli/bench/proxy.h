// One direction of a slow, long link. It takes whatever it is given at once and holds it, so the
// sender's socket never fills.
#pragma once

#include <sys/queue.h>

#include "server/cli/bench/client.h"

typedef struct proxy {
    STAILQ_HEAD(, held_letter) held;
    double free_at;
} proxy;

void proxy_init(proxy *p);
// `bits_per_second` may be INFINITY.
void proxy_take(proxy *p, const letter *l, double bits_per_second, double now);
void proxy_deliver(proxy *p, letter_reader *read, void *context, double now);
