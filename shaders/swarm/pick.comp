#version 460
#include "shaders/swarm/kernels.h"

BIND(swarm_pick)

#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    int id = i < params.count ? int(ids[i]) : params.most;
    for (int c = 0; id < params.most && c < params.stride; c++)
        picked[id * params.stride + c] = values[i * params.stride + c];
}
