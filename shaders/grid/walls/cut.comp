#version 460
#include "shaders/grid/walls/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(walls_cut)

#include "shaders/grid/walls/cut.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (at.x <= params.grid.columns && at.y <= params.grid.rows)
        cuts[lattice_index(params.grid, at.x, at.y)] =
            cut_cell(PASS(distances), PASS(cells), params, at.x, at.y);
}
