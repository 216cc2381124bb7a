// A workgroup of 64 by 4 invocations covers a tile, and leaves its result in `sums`.
#include "shaders/common/reduce.glsl"

const int rows_each = SUM_TILE_HEIGHT / int(gl_WorkGroupSize.y);

ivec2 tile_cell(int row) {
    return ivec2(gl_GlobalInvocationID.x,
                 gl_WorkGroupID.y * SUM_TILE_HEIGHT + gl_LocalInvocationID.y * rows_each + row);
}

void store_tile_sum(vec4 own) {
    vec4 total = workgroup_reduce(own);
    if (gl_LocalInvocationIndex == 0)
        sums[gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x] = total;
}
