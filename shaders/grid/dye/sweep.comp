#version 460
#include "shaders/grid/dye/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(dye_sweep)

#include "shaders/common/reduce.h"

#include "shaders/common/reduce.glsl"
#include "shaders/grid/dye/sweep.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec4 value = NO_DYE;
    int region = 0;
    if (lattice_has(params.carried, at.x, at.y)) {
        int index = lattice_index(params.carried, at.x, at.y);
        vec2 p = flow_center(params, at.x, at.y);
        uint cell = cells[lattice_index_at(params.grid, p)];
        value = sweep_cell(PASS(cells), PASS(earlier), PASS(bodies), PASS(dye), PASS(tallies),
                           params, p, dye[index]);
        swept[index] = value;
        region = cell_is_fluid(cell) ? cell_region(cell) : 0;
    }

    int main_region = int(workgroup_reduce(vec4(region)).w);
    if (region != main_region && region != 0)
        tally(PASS(tallies), region, TALLY_HELD, value);
    vec4 held = workgroup_reduce(region == main_region ? value : NO_DYE);
    if (gl_LocalInvocationIndex == 0 && main_region != 0)
        tally(PASS(tallies), main_region, TALLY_HELD, held);
}
