#version 460
#include "shaders/grid/dye/kernels.h"

layout(local_size_x = 64) in;
BIND(dye_escape)

#include "shaders/grid/dye/escape.h"

void main() {
    escape_through(PASS(velocity), PASS(cells), PASS(dye), PASS(tallies), params,
                   int(gl_GlobalInvocationID.y), int(gl_GlobalInvocationID.x));
}
