#version 460
#include "shaders/grid/sweep/kernels.h"

layout(local_size_x = 64) in;
BIND(sweep_share)

#include "shaders/grid/sweep/share.h"

void main() {
    int region = int(gl_GlobalInvocationID.x);
    if (region < params.regions)
        share_region(PASS(shares), PASS(ledgers), PASS(factors), params.keep, region);
}
