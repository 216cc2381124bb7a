#version 460
#include "shaders/common/reduce.h"
#include "shaders/grid/sweep/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(sweep_weigh)

#include "shaders/common/reduce.glsl"
#include "shaders/grid/sweep/weigh.h"

// Most tiles lie in one region. Its cells are summed here, and entered once. Others enter alone.
void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    int index = flow_index(params, at.x, at.y);
    bool is_fluid = lattice_has(params.carried, at.x, at.y) && cell_is_fluid(cells[index]);
    int region = is_fluid ? cell_region(cells[index]) : 0;
    weights own;
    if (is_fluid)
        own = weigh_cell(PASS(cells), PASS(earlier_cells), PASS(wakes), PASS(velocity), PASS(dye),
                         PASS(unswept), params, index, at.x, at.y);

    vec4 survey = workgroup_reduce(vec4(wakes[index].nearness, 0.0, 0.0, region));
    int main_region = int(survey.w);
    unrolled_for (int i = 0; i < WEIGHT_COUNT; i++) {
        if (i < WEIGHT_OF(LEDGER_HELD) && survey.x == 0.0)
            continue;
        vec4 weight = is_fluid ? own.of[i] : NO_DYE;
        if (region != main_region)
            enter(PASS(ledgers), region, LEDGER_SLACK + 3 * i, weight);
        vec4 sum = workgroup_reduce(region == main_region ? weight : NO_DYE);
        if (gl_LocalInvocationIndex == 0)
            enter(PASS(ledgers), main_region, LEDGER_SLACK + 3 * i, sum);
    }
}
