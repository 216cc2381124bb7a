#version 460
#include "shaders/grid/walls/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(walls_measure)

#define NEARBY_LIST obstacles
#define NEARBY_LIMIT (MAX_OWNER + 1)
#include "shaders/common/nearby.glsl"
#include "shaders/grid/walls/measure.h"

void main() {
    int count = params.obstacle_count;
    find_nearby(count, ivec2(gl_WorkGroupSize.xy));
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (at.x > params.grid.columns || at.y > params.grid.rows)
        return;

    vec4 nearest = NO_DISTANCES;
    int owner = STILL_BODY;
    for (int i = next_nearby(0, count); i < count; i = next_nearby(i + 1, count)) {
        if (!window_has(obstacles[i].reach, at.x, at.y))
            continue;
        vec4 found = distances_to(PASS(pool), params, obstacles[i].outline, at.x, at.y);
        if (found[0] < nearest[0])
            owner = FIRST_OBSTACLE + i;
        nearest = min(nearest, found);
    }
    int index = lattice_index(params.grid, at.x, at.y);
    distances[index] = limited_distances(nearest);
    cells[index] = first_word(owner, nearest[0]);
}
