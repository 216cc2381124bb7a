#version 460
#include "shaders/swarm/kernels.h"

BIND(swarm_mark)

#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    if (i >= params.count)
        return;
    vec4 velocity = velocities[i];
    float hue =
        params.is_flock != 0 ? hue_of_heading(velocity.x, velocity.y) : hue_of_phase(velocity.w);
    mark own = mark_of(params, positions[i].x, positions[i].y, hue);
    atomicAdd(tallies[own.first], MARK_WEIGHT - own.second_weight);
    atomicAdd(tallies[own.second], own.second_weight);
}
