#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(pressure_extend)

#include "shaders/grid/pressure/extend.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (lattice_has(params, at.x, at.y))
        extend_pressure(PASS(cells), PASS(pressure), params, at.x, at.y);
}
