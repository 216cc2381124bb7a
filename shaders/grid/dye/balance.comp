#version 460
#include "shaders/grid/dye/kernels.h"

layout(local_size_x = 64) in;
BIND(dye_balance)

#include "shaders/grid/dye/balance.h"

void main() {
    int region = int(gl_GlobalInvocationID.x);
    if (region < params)
        balance_region(PASS(tallies), PASS(shares), region);
}
