#version 460
#include "shaders/liquid/sph/kernels.h"

BIND(sph_density)

#include "shaders/sort/item.glsl"

void main() {
    int i = own_item();
    if (i >= census[CENSUS_SORTED])
        return;

    vec4 at = positions[i];
    float liquid = 0.0;
    float walls = 0.0;
    for (int run = 0; run < runs_near(params.grid); run++) {
        span near = cells_near(params.grid, at, at, run);
        int end = starts[near.end];
        int wall_first = wall_starts[near.first];
        int wall_end = wall_starts[near.end];
        for (int j = starts[near.first]; j < end; j++) {
            vec4 other = positions[j];
            liquid += other.w * poly6(dot3(at - other, at - other));
        }
        for (int j = wall_first; j < wall_end; j++) {
            vec4 other = wall_positions[j];
            walls += other.w * poly6(dot3(at - other, at - other));
        }
    }

    float density = (liquid + walls) * params.density_scale;
    densities[i] = vec2(density, walls * params.density_scale);
    velocities[i].w = pressure_term(params, density, velocities[i].w);
}
