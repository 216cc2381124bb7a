#version 460
#include "shaders/grid/sweep/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(sweep_survey)

#define NEARBY_LIST movers
#define NEARBY_LIMIT MAX_MOVERS
#include "shaders/common/nearby.glsl"
#include "shaders/grid/sweep/survey.h"

void main() {
    int count = params.mover_count;
    find_nearby(count, ivec2(gl_WorkGroupSize.xy));
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (!lattice_has(params.grid, at.x, at.y))
        return;

    int index = lattice_index(params.grid, at.x, at.y);
    wake found = bare_wake(0.0);
    for (int i = next_nearby(0, count); i < count; i = next_nearby(i + 1, count)) {
        if (window_has(movers[i].reach, at.x, at.y))
            found = wake_with(PASS(pool), params, movers[i], cells[index], at.x, at.y, found);
    }
    wakes[index] = found;
}
