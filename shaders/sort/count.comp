#version 460
#include "shaders/sort/kernels.h"

BIND(sort_count)

#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    int cell = i < census[CENSUS_LISTED] ? cell_of(params, positions[i]) : -1;
    if (cell >= 0)
        arrivals[i] = atomicAdd(counts[cell], 1);
}
