#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(pressure_restrict)

#include "shaders/grid/pressure/transfer.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (progress[0].is_done == 1.0 || !lattice_has(params.coarse.cells, at.x, at.y))
        return;
    int first = lattice_index(params.fine.cells, 2 * at.x, 2 * at.y);
    residual[lattice_index(params.coarse.cells, at.x, at.y)] =
        CHILDREN_SUM(residual, first, params.fine.cells.stride);
}
