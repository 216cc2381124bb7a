#version 460
#include "shaders/sort/kernels.h"

BIND(sort_scatter)

#include "shaders/sort/item.glsl"
#include "shaders/sort/places.h"

void main() {
    int i = own_item();
    int cell = i < census[CENSUS_LISTED] ? cell_of(params, positions[i]) : -1;
    if (cell >= 0)
        order[places_for(PASS(starts), PASS(hand_starts), params, cell, i).first + arrivals[i]] = i;
}
