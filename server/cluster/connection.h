// Connections to NATS. Once made, one reconnects for ever, and keeps nothing back meanwhile.
//
// Any call of libnats on one may block for two seconds, so the loop thread makes none.
#pragma once

#include <nats/nats.h>

#include "server/cluster/nats_cluster.h"

// Tries for a few seconds. The subscriptions of all connections share one thread, which keeps the
// order between them. It leaves a server that has been silent for about `silence_ms`.
natsConnection *connection_open(const nats_options *options, int silence_ms, fault *f);

bool connection_is_up(natsConnection *c);
// Whether it knows of more than one server.
bool connection_is_to_several(natsConnection *c);
// How many bytes to put in one message, with room left for headers.
size_t connection_piece_size(natsConnection *c);
