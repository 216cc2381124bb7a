#version 460
#include "shaders/grid/reading/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(reading_load)

#include "shaders/common/reduce.glsl"
#include "shaders/grid/reading/load.h"

void main() {
    load_patch p = patches[gl_WorkGroupID.y];
    ivec2 self = ivec2(gl_LocalInvocationID.xy);
    vec4 own = vec4(0.0);
    for (int y = p.reach.y0 + self.y; y < p.reach.y1; y += int(gl_WorkGroupSize.y)) {
        for (int x = p.reach.x0 + self.x; x < p.reach.x1; x += int(gl_WorkGroupSize.x))
            own += cell_load(PASS(velocity), PASS(pressure), PASS(means), PASS(cells), PASS(cuts),
                             PASS(bodies), params, p.owner, x, y);
    }
    vec4 total = workgroup_reduce(own);
    if (gl_LocalInvocationIndex == 0)
        loads[gl_WorkGroupID.y] = total;
}
