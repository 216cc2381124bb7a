#version 460
#include "shaders/liquid/supply/kernels.h"

BIND(supply_retire)

#include "shaders/liquid/supply/retire.h"
#include "shaders/sort/item.glsl"

void main() {
    if (own_item() < params.end)
        retire_particle(PASS(census), PASS(ranks), PASS(ids), PASS(positions), PASS(free_ids),
                        PASS(dye), params, own_item());
}
