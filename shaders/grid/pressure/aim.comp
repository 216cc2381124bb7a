#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = 64) in;
BIND(pressure_aim)

#include "shaders/grid/pressure/aim.h"

void main() {
    int region = int(gl_GlobalInvocationID.x);
    if (progress[0].is_done == 1.0 || region >= params.region_count)
        return;
    float last_curvature = params.is_first == 1 ? 0.0 : steps[region][STEP_CURVATURE];
    steps[region] = aim(PASS(totals), region, product_unit(progress[0]), last_curvature);
}
