// What one of a crowd's processes does.
#pragma once

#include "server/cli/bench/crowd.h"

typedef struct guests_plan {
    crowd_plan crowd;
    crowd_board *board;
    // Each takes its share of the steady and bare guests, and of the players in rooms. The first
    // has the rest.
    int process_index;
} guests_plan;

// Returns only if a guest fails, with `errno` set, and frees nothing.
void guests_run(const guests_plan *plan);
