#version 460
#include "shaders/grid/walls/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(walls_border)

#include "shaders/grid/walls/border.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy) - 1;
    if (at.x <= params.grid.columns && at.y <= params.grid.rows)
        border_cell(PASS(cuts), PASS(cells), params, at.x, at.y);
}
