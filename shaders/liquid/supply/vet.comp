#version 460
#include "shaders/liquid/supply/kernels.h"

BIND(supply_vet)

#include "shaders/liquid/supply/vet.h"
#include "shaders/sort/item.glsl"

void main() {
    if (own_item() < params.end - params.first)
        vet_offer(PASS(offers), PASS(sources), PASS(starts), PASS(positions), PASS(marks),
                  PASS(crowded), params, own_item());
}
