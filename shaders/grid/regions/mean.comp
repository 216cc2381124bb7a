#version 460
#include "shaders/grid/regions/kernels.h"

layout(local_size_x = 64) in;
BIND(regions_mean)

#include "shaders/grid/regions/mean.h"

void main() {
    int region = int(gl_GlobalInvocationID.x);
    if (region < params.region_count)
        means[region] = region_mean(PASS(totals), params, region);
}
