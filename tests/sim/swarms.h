// Swarms for tests. Their fields are read as a liquid's are.
#pragma once

#include "tests/sim/liquids.h"

// A world of 4 by 3, or 4 by 3 by 2, with a bit of everything that a swarm can hold.
world busy_swarm(device *d, int dimensions, const char *behavior, int count);

// Of its polarisation.
typedef struct flock_order {
    double highest;
    double mean;
} flock_order;

// Steps it.
flock_order swarm_order_over(world w, int ticks);
