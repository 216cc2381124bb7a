#version 460
#include "shaders/swarm/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(swarm_blur)

#include "shaders/swarm/blur.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (lattice_has(params.cells, at.x, at.y))
        values[lattice_index(params.cells, at.x, at.y)] =
            map_value(PASS(tallies), params, at.x, at.y);
}
