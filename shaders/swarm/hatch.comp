#version 460
#include "shaders/swarm/kernels.h"

BIND(swarm_hatch)

#include "shaders/sort/item.glsl"
#include "shaders/swarm/birth.h"

void main() {
    int i = own_item();
    if (i >= params.count)
        return;
    individual it = hatched(PASS(lures), PASS(props), PASS(pool), params, i);
    positions[i] = it.position;
    velocities[i] = it.velocity;
    if (params.is_flock != 0)
        ids[i] = float(i);
}
