#version 460
#include "shaders/grid/sweep/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(sweep_flow)

#include "shaders/grid/sweep/flow.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (at.x > params.columns || at.y > params.rows)
        return;
    unrolled_for (int axis = 0; axis < 2; axis++)
        sweep_face(PASS(wakes), PASS(velocity), PASS(kicked), params, axis, at.x, at.y);
    sweep_pressure(PASS(cells), PASS(earlier_cells), PASS(wakes), PASS(pressure), params, at.x,
                   at.y);
}
