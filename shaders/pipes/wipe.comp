#version 460
#include "shaders/pipes/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(pipes_wipe)

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (lattice_has(params, at.x, at.y))
        shown[lattice_index(params, at.x, at.y)] = vec4(0.0, 0.0, 0.0, 1.0);
}
