#version 460
#include "shaders/sort/kernels.h"

BIND(sort_reorder)

#include "shaders/sort/item.glsl"
#include "shaders/sort/places.h"

void main() {
    int count = starts[params.grid.count];
    if (own_item() == 0) {
        census[CENSUS_SORTED] = count;
        census[CENSUS_LISTED] = count;
    }
    if (own_item() >= count)
        return;

    int from = order[own_item()];
    vec4 position = positions[from];
    span places =
        places_for(PASS(starts), PASS(hand_starts), params, cell_of(params, position), from);
    int to = places.first;
    for (int other = places.first; other < places.end; other++)
        to += order[other] < from ? 1 : 0;
    new_positions[to] = position;
    new_velocities[to] = velocities[from];
    new_ids[to] = ids[from];
}
