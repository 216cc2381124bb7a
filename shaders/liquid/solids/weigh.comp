#version 460
#include "shaders/liquid/solids/kernels.h"

BIND(solids_weigh)

#include "shaders/liquid/solids/weigh.h"
#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    if (i >= params.end)
        return;
    vec4 at = anchor_position(parts[owners[i]], anchors[i]);
    anchors[i].w = wall_weight(PASS(starts), PASS(positions), params, at);
}
