// The commands of a mirror's peers. `subscribe` and `ack` pass the front's own gate. The rest go to
// the node's, in order, and wait a little while the world has none.
#pragma once

#include "server/core/world.h"

// Those that have not been answered, oldest first.
typedef TAILQ_HEAD(request_line, sent_request) request_line;

// As `intake_receive`.
void errands_receive(struct peer *p, const json_t *request, responder r);
void errands_refuse_waiting(world *w, const fault *f);
void errands_advance(world *w, double now);
