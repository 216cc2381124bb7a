#version 460
#include "shaders/liquid/sph/kernels.h"

BIND(sph_stir)

#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    if (i >= census[CENSUS_SORTED])
        return;

    vec4 kick = NOTHING;
    for (int j = params.first; j < params.end; j++)
        kick += dab_kick_at(dabs[j], positions[i]);
    vec4 velocity = velocities[i];
    velocities[i] = velocity + kick * (params.amount * dab_grip(velocity.w));
}
