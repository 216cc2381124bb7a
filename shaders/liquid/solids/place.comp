#version 460
#include "shaders/liquid/solids/kernels.h"

BIND(solids_place)

#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    if (i == 0)
        census[CENSUS_LISTED] = params.end;
    if (i >= params.end)
        return;

    part owner = parts[owners[i]];
    vec4 at = anchor_position(owner, anchors[i]);
    positions[i] = at;
    velocities[i] = part_velocity(owner, at);
    ids[i] = float(i);
}
