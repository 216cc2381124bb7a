#version 460
#include "shaders/probe/kernels.h"

layout(local_size_x = 128) in;
BIND(probe_scale)

#include "shaders/common/reduce.glsl"

void main() {
    float peak = 0.0;
    for (int i = int(gl_LocalInvocationIndex); i < params.peak_count; i += int(gl_WorkGroupSize.x))
        peak = max(peak, peaks[i]);
    peak = workgroup_reduce(vec4(peak)).w;
    if (gl_LocalInvocationIndex == 0)
        step_size[0] = step_for_peak(peak, params.finest_step);
}
