// Leaves a tile's result in `sums`.
#include "shaders/common/reduce.glsl"

vec4 cell_sums(float inflow, float speed) {
    return vec4(inflow * inflow, speed, abs(inflow), speed);
}

void store_tile_sum(vec4 own) {
    vec4 total = workgroup_reduce(own);
    if (gl_LocalInvocationIndex == 0)
        sums[gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x] = total;
}
