#version 460
#include "shaders/liquid/supply/kernels.h"

BIND(supply_admit)

#include "shaders/liquid/supply/admit.h"
#include "shaders/sort/item.glsl"

void main() {
    if (own_item() < params.end - params.first)
        admit_offer(PASS(offers), PASS(sources), PASS(ranks), PASS(crowded), PASS(free_ids),
                    PASS(census), PASS(positions), PASS(velocities), PASS(densities), PASS(ids),
                    PASS(dye), params, own_item());
}
