#version 460
#include "shaders/grid/ghosts/kernels.h"

layout(local_size_x = 64) in;
BIND(ghosts_wrap)

#include "shaders/grid/ghosts/wrap.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    wrap_ghost(PASS(values), params, at.y, at.x);
}
