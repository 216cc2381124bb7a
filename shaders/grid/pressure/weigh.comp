#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(pressure_weigh)

#include "shaders/grid/pressure/weigh.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (at.x <= params.coarse.cells.columns && at.y <= params.coarse.cells.rows)
        weigh_faces(PASS(cuts), PASS(x_weights), PASS(y_weights), params, at.x, at.y);
}
