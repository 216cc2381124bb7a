#version 460
#include "shaders/grid/walls/kernels.h"

layout(local_size_x = 1, local_size_y = 32) in;
BIND(walls_plant)

#include "shaders/grid/walls/plant.h"

void main() {
    int y = int(gl_GlobalInvocationID.y);
    if (y < params.rows)
        plant_row(PASS(cells), PASS(forest), params, y);
}
