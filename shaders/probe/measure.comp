#version 460
#include "shaders/probe/kernels.h"

layout(local_size_x = 16, local_size_y = 8) in;
BIND(probe_measure)

#include "shaders/common/reduce.glsl"
#include "shaders/probe/measure.h"

void main() {
    int index = params.first_patch + int(gl_WorkGroupID.y);
    probe_patch p = patches[index];
    if (p.is_point == 1) {
        if (gl_LocalInvocationIndex == 0)
            results[index] = measure_point(PASS(values), PASS(cells), params, p);
        return;
    }

    vec4 own = NOTHING_FOUND;
    ivec2 self = ivec2(gl_LocalInvocationID.xy);
    for (int y = p.reach.y0 + self.y; y < p.reach.y1; y += int(gl_WorkGroupSize.y)) {
        for (int x = p.reach.x0 + self.x; x < p.reach.x1; x += int(gl_WorkGroupSize.x))
            own = reduce_pair(own,
                              measure_cell(PASS(values), PASS(cells), PASS(pool), params, p, x, y));
    }
    vec4 total = workgroup_reduce(own);
    if (gl_LocalInvocationIndex == 0)
        results[index] = total;
}
