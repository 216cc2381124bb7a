#version 460
#include "shaders/liquid/sph/kernels.h"

BIND(sph_force)

#include "shaders/sort/item.glsl"

vec4 from_neighbour(vec4 at, vec4 own, vec4 other, vec4 velocity) {
    coupling c = pair_coupling(dot3(at - other, at - other), other.w, own.w + velocity.w,
                               params.viscosity, params.repulsion);
    return coupled(c, at - other, own, velocity);
}

// Two at a time and without a test of their reach, so that four loads are under way together. The
// second of an odd one out is itself again, with no presence.
vec4 from_liquid(vec4 at, vec4 own) {
    vec4 sum = NOTHING;
    for (int run = 0; run < runs_near(params.grid); run++) {
        span near = cells_near(params.grid, at, at, run);
        int end = starts[near.end];
        [[dont_unroll]] for (int j = starts[near.first]; j < end; j += 2) {
            int k = min(j + 1, end - 1);
            vec4 first = positions[j];
            vec4 second = positions[k];
            vec4 first_velocity = velocities[j];
            vec4 second_velocity = velocities[k];
            second.w = k > j ? second.w : 0.0;
            sum += from_neighbour(at, own, first, first_velocity);
            sum += from_neighbour(at, own, second, second_velocity);
        }
    }
    return sum;
}

vec4 from_walls(vec4 at, vec4 own) {
    vec4 sum = NOTHING;
    for (int run = 0; run < runs_near(params.grid); run++) {
        span near = cells_near(params.grid, at, at, run);
        int end = wall_starts[near.end];
        for (int j = wall_starts[near.first]; j < end; j++) {
            vec4 other = wall_positions[j];
            float squared = dot3(at - other, at - other);
            coupling c = wall_coupling(params, squared, other.w, own.w);
            sum += coupled(c, at - other, own, wall_velocities[j]);
        }
    }
    return sum;
}

void main() {
    int i = own_item();
    if (i >= census[CENSUS_SORTED])
        return;

    vec4 at = positions[i];
    vec4 own = velocities[i];
    vec2 density = densities[i];
    vec4 acceleration = params.gravity + from_liquid(at, own);
    if (density.y > 0.0)
        acceleration += from_walls(at, own);
    new_velocities[i] = with_fourth(own + acceleration * params.seconds, excess_of(density.x));
}
