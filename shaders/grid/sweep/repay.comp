#version 460
#include "shaders/grid/sweep/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(sweep_repay)

#include "shaders/grid/sweep/repay.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (lattice_has(params.carried, at.x, at.y))
        repaid[lattice_index(params.carried, at.x, at.y)] =
            repay_cell(PASS(cells), PASS(earlier_cells), PASS(wakes), PASS(factors), PASS(dye),
                       PASS(unswept), params, flow_index(params, at.x, at.y), at.x, at.y);
}
