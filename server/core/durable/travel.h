// Time travel: `save`, `load`, `rewind` and `fork`. Each takes several trips to the device and the
// store, and changes nothing until its last step. A world's take turns, in the order that they
// came.
#pragma once

#include <sys/queue.h>

#include "server/core/access.h"
#include "server/core/reply.h"

struct world;

typedef struct travel_line {
    STAILQ_HEAD(, trip) trips; // That have not started.
    size_t count;
    bool is_under_way;
    bool holds_world; // It does not tick while its past is being fetched.
} travel_line;

void travel_line_init(travel_line *line);

// `key` is the command's own, as the world's keys have it, or NULL. It is spent only on success.
void travel_request(struct world *w, const caller *who, const command *c, const char *key,
                    json_int_t fingerprint, reply_slot answer);
