#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = 64) in;
BIND(pressure_aim)

#include "shaders/grid/pressure/aim.h"

void main() {
    int region = int(gl_GlobalInvocationID.x);
    if (progress[0].is_done == 1.0 || region >= params.region_count)
        return;
    steps[region] = aim(PASS(totals), PASS(tried_totals), params, region, product_unit(progress[0]),
                        steps[region]);
}
