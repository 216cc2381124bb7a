#version 460
#include "shaders/grid/walls/kernels.h"

layout(local_size_x = 1, local_size_y = 32) in;
BIND(walls_label)

#include "shaders/grid/walls/label.h"

void main() {
    int y = int(gl_GlobalInvocationID.y);
    if (y < params.rows)
        label_row(PASS(forest), PASS(cells), params, y);
}
