#version 460
#include "shaders/liquid/tint/kernels.h"

BIND(tint_mix)

#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    if (i >= census[CENSUS_SORTED])
        return;

    vec4 at = positions[i];
    vec4 velocity = velocities[i];
    vec4 own = sorted[i];
    vec4 change = NOTHING;
    float neighbours = -1.0;
    for (int run = 0; run < runs_near(params.grid); run++) {
        span near = cells_near(params.grid, at, at, run);
        int end = starts[near.end];
        for (int j = starts[near.first]; j < end; j++) {
            vec4 other = positions[j];
            float squared = dot3(at - other, at - other);
            if (squared >= REACH * REACH)
                continue;
            vec4 relative = velocities[j] - velocity;
            float share = exchange_between(params, squared, dot3(relative, relative));
            change += (sorted[j] - own) * (share * other.w);
            neighbours += squared < NEIGHBOURLY ? 1.0 : 0.0;
        }
    }
    dye[int(ids[i])] = with_fourth(max(own + change * at.w, NOTHING), neighbours);
}
