#version 460
#include "shaders/grid/ghosts/kernels.h"

layout(local_size_x = 64) in;
BIND(ghosts_mirror)

#include "shaders/grid/ghosts/mirror.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    mirror_ghost(PASS(bodies), PASS(values), params, at.y, at.x);
}
