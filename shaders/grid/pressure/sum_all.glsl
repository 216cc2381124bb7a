// One workgroup sums the tiles' results.
#include "shaders/common/reduce.glsl"

vec4 sum_all(int count) {
    vec4 own = vec4(0.0);
    for (int i = int(gl_LocalInvocationIndex); i < count; i += int(gl_WorkGroupSize.x))
        own = reduce_pair(own, sums[i]);
    return workgroup_reduce(own);
}
