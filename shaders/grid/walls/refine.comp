#version 460
#include "shaders/grid/walls/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(walls_refine)

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (lattice_has(params.fine, at.x, at.y))
        fine_cells[lattice_index(params.fine, at.x, at.y)] =
            refined_cell(params, cells[lattice_index_under(params.grid, params.fine, at.x, at.y)]);
}
