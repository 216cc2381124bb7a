// The way from a transport to the gate. A request with images waits while the pool decodes them,
// and so does whatever its peer sends after it.
#pragma once

#include <sys/queue.h>

#include "server/core/gate.h"

enum {
    INTAKE_MAX_WAITING = 256 // For each peer.
};

// One peer's waiting requests. The first is being decoded.
typedef struct intake_line {
    STAILQ_HEAD(, waiting_request) requests;
    size_t count;
} intake_line;

void intake_line_init(intake_line *line);

// As `gate_apply`. The responder must keep the sender's peer, if any, alive until it is called.
void intake_receive(world *w, const sender *from, const json_t *request, responder r);
