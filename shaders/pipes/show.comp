#version 460
#include "shaders/pipes/kernels.h"

BIND(pipes_show)

#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    if (i < params.count)
        shown[wet[i].index] = shown_of(params, wet[i], fluxes[i], pressures[i]);
}
