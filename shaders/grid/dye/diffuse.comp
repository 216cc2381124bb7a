#version 460
#include "shaders/grid/dye/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(dye_diffuse)

#include "shaders/grid/dye/diffuse.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (lattice_has(params.dye, at.x, at.y))
        diffused[lattice_index(params.dye, at.x, at.y)] =
            diffuse_cell(PASS(cells), PASS(dye), params, at.x, at.y);
}
