#version 460
#include "shaders/sort/kernels.h"

BIND(sort_scatter)

#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    int cell = i < census[CENSUS_LISTED] ? cell_at(params, positions[i]) : -1;
    if (cell >= 0)
        order[starts[cell] + arrivals[i]] = i;
}
