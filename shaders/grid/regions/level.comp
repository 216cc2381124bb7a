#version 460
#include "shaders/grid/regions/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(regions_level)

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    int i = lattice_index(params.grid, at.x, at.y);
    if (lattice_has(params.grid, at.x, at.y))
        values[i] -= means[cell_region(cells[i])];
}
