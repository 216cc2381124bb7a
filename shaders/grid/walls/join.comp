#version 460
#include "shaders/grid/walls/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(walls_join)

#include "shaders/grid/walls/join.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (lattice_has(params, at.x, at.y))
        join_cell(PASS(cells), PASS(forest), params, at.x, at.y);
}
