#version 460
#include "shaders/swarm/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(swarm_blank)

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (!lattice_has(params.cells, at.x, at.y))
        return;
    int cell = lattice_index(params.cells, at.x, at.y);
    unrolled_for (int channel = 0; channel < 4; channel++)
        tallies[4 * cell + channel] = 0u;
    cells[cell] = cell_make(0, 1, 1);
}
