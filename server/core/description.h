// Describes a world, with the hash of its state. The device only copies the state out, and the pool
// hashes it. One copy is under way at a time, and all who asked before it was taken share it.
#pragma once

#include <sys/queue.h>

#include "server/core/hub.h"

struct world;

typedef struct description_line {
    STAILQ_HEAD(asker_list, asker) askers; // Those who wait for the next copy.
    bool is_under_way;
} description_line;

void description_line_init(description_line *line);
void description_request(struct world *w, responder r);
