#version 460
#include "shaders/swarm/kernels.h"

BIND(swarm_drift)

#include "shaders/sort/item.glsl"
#include "shaders/swarm/drift.h"

void main() {
    int i = own_item();
    if (i >= params.count)
        return;
    individual it = individual(positions[i], velocities[i]);
    vec4 change = pull_of_lures(PASS(lures), params, it.position) * params.seconds +
                  kick_of_dabs(PASS(dabs), params, i, it.position);
    it = aged(params, it, change, ageing_of(params, i));
    it = drifted(PASS(lures), PASS(props), PASS(pool), params, i, it);
    positions[i] = it.position;
    velocities[i] = it.velocity;
}
