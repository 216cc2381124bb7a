// Where individuals go when their own few tries for a place all fall in obstacles.

#include "shaders/swarm/props.h"
#include "sim/swarm/swarm_parts.h"

enum {
    TRIES_FOR_REFUGE = 4096
};

// From any obstacle, so that a device that rounds differently also finds it outside.
static const float clearance = 4 * LEAST_GAP;

uint swarm_find_refuge(const props *p, swarm_step now) {
    for (uint i = 0; i < TRIES_FOR_REFUGE; i++) {
        uint seed = scrambled(now.seed + i);
        vec4 at = random_place(now, seed);
        if (seed != NO_REFUGE && find_nearest(p->posed, p->pool, now, at, clearance).index < 0)
            return seed;
    }
    return NO_REFUGE;
}
