// A particle's step, by the symplectic Euler method. Reads `lures`, `props` and `pool`.
#ifndef SHADERS_SWARM_DRIFT_H
#define SHADERS_SWARM_DRIFT_H

#include "shaders/swarm/forces.h"
#include "shaders/swarm/travel.h"

// The share of its life that a step is.
FORMULA float ageing_of(swarm_step now, int id) {
    return now.seconds / (now.life * trait_of(now, id));
}

// `change` is what attractors and strokes add to its velocity.
FORMULA individual drifted(READS(lure, lures), READS(prop, props), READS(float, pool),
                           swarm_step now, int id, individual it, vec4 change) {
    float phase = it.velocity[3] + ageing_of(now, id);
    if (phase >= 1.0f)
        return born(PASS(lures), PASS(props), PASS(pool), now, id, phase - floorf(phase));
    it.position[3] += now.seconds;
    it.velocity = with_fourth(it.velocity * now.keep + change, phase);
    return now.obstacle_count == 0 ? advanced(now, it, now.seconds)
                                   : travelled(PASS(props), PASS(pool), now, id, it);
}

#endif
