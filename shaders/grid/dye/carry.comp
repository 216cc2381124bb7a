#version 460
#include "shaders/common/reduce.h"
#include "shaders/grid/dye/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(dye_carry)

#include "shaders/common/reduce.glsl"
#include "shaders/grid/dye/interpolate.h"
#include "shaders/grid/dye/tally.h"
#include "shaders/grid/trace.h"

const int rows_each = 4;

vec4 carry(int x, int y, int clearance) {
    vec2 p = vec2(x, y) + 0.5;
    vec2 start = velocity_at(PASS(velocity), params, p);
    vec2 departure = trace_freely(PASS(velocity), params, p, start);
    float reach = trace_reach(p, start, departure);
    if (!is_clear_within(params, clearance, reach))
        departure = trace_carefully(PASS(velocity), PASS(cells), params, p, start);

    taps t = dye_taps(params.carried, departure);
    stencil s = free_stencil(params.carried, lattice_index(params.carried, t.x, t.y));
    if (!is_stencil_free(params, clearance, reach, t))
        s = careful_stencil(PASS(cells), params.carried, t);
    return interpolate_dye(PASS(dye), s, t.right, t.up) * dye_share_inside(params, departure);
}

ivec2 own_cell(int row) {
    return ivec2(gl_WorkGroupID.xy) * ivec2(32, 8 * rows_each) + ivec2(gl_LocalInvocationID.xy) +
           ivec2(0, 8 * row);
}

uint word_of(ivec2 at) {
    bool is_inside = lattice_has(params.carried, at.x, at.y);
    return is_inside ? cells[lattice_index(params.carried, at.x, at.y)] : 0u;
}

// Most tiles lie in one region. Its cells are summed here, and tallied once. Others tally alone.
void main() {
    int main_region = 1;
    if (params.has_solids > 0.0)
        main_region = int(workgroup_reduce(vec4(cell_region(word_of(own_cell(1))))).w);
    vec4 gained = NO_DYE;
    vec4 lost = NO_DYE;

    for (int row = 0; row < rows_each; row++) {
        ivec2 at = own_cell(row);
        uint cell = word_of(at);
        if (!cell_is_fluid(cell))
            continue;

        int index = lattice_index(params.carried, at.x, at.y);
        vec4 value = carry(at.x, at.y, cell_clearance(cell));
        vec4 change = value - dye[index];
        carried[index] = value;
        if (cell_region(cell) == main_region) {
            gained += max(change, NO_DYE);
            lost += max(-change, NO_DYE);
        } else {
            tally(PASS(tallies), cell_region(cell), TALLY_GAINED, max(change, NO_DYE));
            tally(PASS(tallies), cell_region(cell), TALLY_LOST, max(-change, NO_DYE));
        }
    }

    gained = workgroup_reduce(gained);
    lost = workgroup_reduce(lost);
    int entry = int(gl_LocalInvocationIndex);
    if (entry < TALLY_MISSING) {
        float amount = entry < TALLY_LOST ? gained[entry] : lost[entry - TALLY_LOST];
        if (amount > 0.0)
            FIXED_ADD(tallies[main_region * TALLY_SIZE + entry], amount);
    }
}
