#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = 256) in;
BIND(pressure_judge)

#include "shaders/common/reduce.glsl"

void main() {
    if (params.is_start == 0 && progress[0].is_done == 1.0)
        return;
    vec4 own = vec4(0.0);
    for (int i = int(gl_LocalInvocationIndex); i < params.tile_count; i += int(gl_WorkGroupSize.x))
        own = reduce_pair(own, sums[i]);
    vec4 total = workgroup_reduce(own);
    if (gl_LocalInvocationIndex == 0)
        progress[0] = judge(progress[0], params, total);
}
