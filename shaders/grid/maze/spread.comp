#version 460
#include "shaders/grid/maze/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(maze_spread)

#include "shaders/grid/maze/spread.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    int i = lattice_index(params.fine.cells, at.x, at.y);
    if (!lattice_has(params.fine.cells, at.x, at.y))
        return;
    aside[i] = residual[i];
    residual[i] +=
        inflow_from_chunks(PASS(labels), PASS(potentials), PASS(cuts), params, at.x, at.y);
}
