#version 460
#include "shaders/probe/kernels.h"

layout(local_size_x = 32, local_size_y = PEAK_ROWS) in;
BIND(probe_peak)

#include "shaders/common/reduce.glsl"

void main() {
    lattice l = params.view.cells;
    int y = min(int(gl_GlobalInvocationID.y), l.rows - 1);
    float peak = 0.0;
    for (int x = int(gl_LocalInvocationID.x); x < l.columns; x += int(gl_WorkGroupSize.x)) {
        for (int c = 0; c < params.view.channel_count; c++)
            peak = max(peak, abs(VIEW_VALUE(values, params.view, lattice_index(l, x, y), c)));
    }
    peak = workgroup_reduce(vec4(peak)).w;
    if (gl_LocalInvocationIndex == 0)
        peaks[gl_WorkGroupID.y] = peak;
}
