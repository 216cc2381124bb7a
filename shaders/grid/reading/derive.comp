#version 460
#include "shaders/grid/reading/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(reading_derive)

#include "shaders/grid/reading/derive.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (lattice_has(params.grid, at.x, at.y))
        derived[lattice_index(params.grid, at.x, at.y)] =
            derive_cell(PASS(velocity), PASS(pressure), PASS(means), PASS(cells), PASS(cuts),
                        params, at.x, at.y);
}
