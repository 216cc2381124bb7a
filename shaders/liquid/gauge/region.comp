#version 460
#include "shaders/liquid/gauge/kernels.h"

layout(local_size_x = 128) in;
BIND(gauge_region)

#include "shaders/common/reduce.glsl"
#include "shaders/liquid/gauge/region.h"

void main() {
    uint index = gl_WorkGroupID.y;
    vec4 own =
        measure_region(PASS(parts), PASS(pool), PASS(starts), PASS(positions), PASS(velocities),
                       PASS(densities), PASS(ids), PASS(dye), params, regions[index],
                       int(gl_LocalInvocationIndex), int(gl_WorkGroupSize.x));
    vec4 result = workgroup_reduce(own);
    if (gl_LocalInvocationIndex == 0)
        results[index] = result;
}
