// A particle's step, by the symplectic Euler method. Reads `lures`, `props` and `pool`.
#ifndef SHADERS_SWARM_DRIFT_H
#define SHADERS_SWARM_DRIFT_H

#include "shaders/swarm/forces.h"
#include "shaders/swarm/travel.h"

// The share of its life that a step is. It is rounded up or down by chance to what a float can add
// exactly, or a long life in short steps would come out wrong, or never end.
FORMULA float ageing_of(swarm_step now, int id) {
    float share = now.seconds / (now.life * trait_of(now, id));
    return floorf(share * 16777216.0f + to_float(now.seed >> 16) / 65536.0f) / 16777216.0f;
}

// `change` is what attractors and strokes add to its velocity.
FORMULA individual aged(swarm_step now, individual it, vec4 change, float ageing) {
    it.position += vec4(0.0f, 0.0f, 0.0f, now.seconds);
    it.velocity =
        it.velocity * vec4(now.keep, now.keep, now.keep, 1.0f) + with_fourth(change, ageing);
    return it;
}

FORMULA bool is_spent(individual it) {
    return it.velocity[3] >= 1.0f;
}

// Once it has aged.
FORMULA individual drifted(READS(lure, lures), READS(prop, props), READS(float, pool),
                           swarm_step now, int id, individual it) {
    if (is_spent(it))
        return born(PASS(lures), PASS(props), PASS(pool), now, id,
                    it.velocity[3] - floorf(it.velocity[3]));
    return now.obstacle_count == 0 ? advanced(now, it, now.seconds)
                                   : travelled(PASS(props), PASS(pool), now, id, it);
}

#endif
