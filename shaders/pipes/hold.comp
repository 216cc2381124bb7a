#version 460
#include "shaders/pipes/kernels.h"

BIND(pipes_hold)

#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    if (i < params && wet[i].source >= 0)
        dye[wet[i].index] = held[wet[i].source];
}
