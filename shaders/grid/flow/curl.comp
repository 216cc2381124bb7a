#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(flow_curl)

#include "shaders/grid/flow/curl.h"

void main() {
    int x = int(gl_GlobalInvocationID.x);
    int y = int(gl_GlobalInvocationID.y);
    if (lattice_has(params.grid, x, y))
        curl[lattice_index(params.grid, x, y)] =
            confined_curl(PASS(velocity), PASS(cells), params, x, y);
}
