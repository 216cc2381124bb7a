#version 460
#include "shaders/sort/kernels.h"

BIND(sort_split)

#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    int cell = i < census[CENSUS_LISTED] ? cell_of(params, positions[i]) : -1;
    if (cell < 0)
        return;
    span hands = hands_of(params, starts[cell], starts[cell + 1]);
    if (hands.end > hands.first)
        arrivals[i] = atomicAdd(counts[hand_for(hands, i)], 1);
}
