#version 460
#include "shaders/grid/walls/kernels.h"

layout(local_size_x = 1, local_size_y = 32) in;
BIND(walls_span)

#include "shaders/grid/walls/span.h"

void main() {
    int y = int(gl_GlobalInvocationID.y);
    if (y < params.rows)
        span_row(PASS(cells), PASS(spans), params, y);
}
