#version 460
#include "shaders/grid/sweep/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(sweep_dye)

#include "shaders/grid/sweep/dye.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (!lattice_has(params.carried, at.x, at.y))
        return;
    int index = lattice_index(params.carried, at.x, at.y);
    unswept[index] = dye[index];
    swept[index] = sweep_cell(PASS(cells), PASS(earlier_cells), PASS(wakes), PASS(velocity),
                              PASS(dye), PASS(tallies), PASS(ledgers), params, at.x, at.y);
}
