#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = 256) in;
BIND(pressure_aim)

#include "shaders/grid/pressure/sum_all.glsl"

void main() {
    if (progress[0].is_done == 1.0)
        return;
    vec4 total = sum_all(params.tile_count);
    if (gl_LocalInvocationIndex == 0)
        progress[0] = aim(progress[0], total);
}
