#version 460
#include "shaders/grid/walls/kernels.h"

layout(local_size_x = 1, local_size_y = 32) in;
BIND(walls_number)

#include "shaders/grid/walls/number.h"

void main() {
    int y = int(gl_GlobalInvocationID.y);
    if (y < params.grid.rows)
        number_row(PASS(cells), PASS(root_counts), PASS(forest), params, y);
}
