#version 460
#include "shaders/sort/kernels.h"

BIND(sort_reorder)

#include "shaders/sort/item.glsl"

void main() {
    int count = starts[params.count];
    if (own_item() == 0) {
        census[CENSUS_SORTED] = count;
        census[CENSUS_LISTED] = count;
    }
    if (own_item() >= count)
        return;

    int from = order[own_item()];
    vec4 position = positions[from];
    int cell = cell_at(params, position);
    int to = starts[cell];
    for (int other = to; other < starts[cell + 1]; other++)
        to += order[other] < from ? 1 : 0;
    new_positions[to] = position;
    new_velocities[to] = velocities[from];
    new_ids[to] = ids[from];
}
