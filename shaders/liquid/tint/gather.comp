#version 460
#include "shaders/liquid/tint/kernels.h"

BIND(tint_gather)

#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    if (i >= census[CENSUS_SORTED])
        return;

    vec4 colour = dye[int(ids[i])] * params.amount;
    for (int j = params.first; j < params.end; j++)
        colour += dabs[j].value * dab_weight_at(dabs[j], positions[i]);
    sorted[i] = colour;
}
