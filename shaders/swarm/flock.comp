#version 460
#include "shaders/swarm/kernels.h"

BIND(swarm_flock)

#include "shaders/sort/item.glsl"
#include "shaders/swarm/flock.h"

void main() {
    int i = own_item();
    if (i >= params.now.count)
        return;
    company c = find_company(PASS(starts), PASS(positions), PASS(velocities), params, i);
    individual it = flown(PASS(lures), PASS(dabs), PASS(props), PASS(pool), params, i, int(ids[i]),
                          individual(positions[i], velocities[i]), c);
    new_positions[i] = it.position;
    new_velocities[i] = it.velocity;
    neighbours[i] = c.offset.w;
}
