// What one of a crowd's processes does.
#pragma once

#include "server/cli/bench/crowd.h"

typedef struct guests_plan {
    crowd_board *board;
    int port;
    const scene *scene;
    uint64_t seed;
    int process_index; // Each takes its share of the steady and bare guests. The first has the
                       // rest.
    int process_count;
} guests_plan;

// Returns only if a guest fails, with `errno` set, and frees nothing.
void guests_run(const guests_plan *plan);
