#version 460
#include "shaders/grid/maze/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(maze_gather)

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    int i = lattice_index(params, at.x, at.y);
    if (progress[0].is_done == 1.0 || !lattice_has(params, at.x, at.y))
        return;
    if (labels[i] != 0)
        FIXED_ADD(totals[labels[i]], residual[i] / sqrt(progress[0].remaining));
}
