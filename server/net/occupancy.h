// How many connections each address holds.
#pragma once

#include <jansson.h>

#include "server/net/remote.h"

enum {
    DEFAULT_ADDRESS_CONNECTIONS = 256
};

typedef struct occupancy {
    json_t *counts; // By `remote_name`.
    size_t limit;
    bool counts_loopback;
} occupancy;

// One connection's place. Zero is none.
typedef struct seat {
    remote_name address;
    size_t excess; // How far past the limit its address was with it.
} seat;

// A limit of zero is the default, which leaves this machine's own connections alone.
occupancy occupancy_create(size_t limit);
void occupancy_clear(occupancy *o);

// Counts the connection under this address, and no longer under any other.
void occupancy_take(occupancy *o, seat *s, const ip_address *address);
void occupancy_leave(occupancy *o, seat *s);
bool occupancy_check(const occupancy *o, const seat *s, fault *f);
