#version 460
#include "shaders/grid/walls/kernels.h"

layout(local_size_x = 1, local_size_y = 32) in;
BIND(walls_count)

#include "shaders/grid/walls/count.h"

void main() {
    int y = int(gl_GlobalInvocationID.y);
    if (y < params.rows)
        count_row(PASS(cells), PASS(forest), PASS(root_counts), params, y);
}
