#version 460
#include "shaders/swarm/kernels.h"

BIND(swarm_mark)

#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    if (i >= params.count)
        return;
    mark own = mark_of(params, positions[i], velocities[i]);
    atomicAdd(tallies[own.first], MARK_WEIGHT - own.second_weight);
    atomicAdd(tallies[own.second], own.second_weight);
}
