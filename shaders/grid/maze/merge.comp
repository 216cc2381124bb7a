#version 460
#include "shaders/grid/maze/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(maze_merge)

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    int i = lattice_index(params, at.x, at.y);
    if (!lattice_has(params, at.x, at.y))
        return;
    residual[i] = aside[i];
    correction[i] += potentials[labels[i]];
}
