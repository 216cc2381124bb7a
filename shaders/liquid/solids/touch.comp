#version 460
#include "shaders/liquid/solids/kernels.h"

BIND(solids_touch)

#include "shaders/liquid/solids/touch.h"
#include "shaders/sort/item.glsl"

void main() {
    int i = params.first + own_item();
    if (i >= params.end)
        return;
    count_contacts(PASS(parts), PASS(pool), PASS(contacts), params.now, owners[i], anchors[i]);
    sum_rim(PASS(parts), PASS(pool), PASS(starts), PASS(positions), PASS(velocities), PASS(loads),
            params.now, owners[i], anchors[i]);
}
