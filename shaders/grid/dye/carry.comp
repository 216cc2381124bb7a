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
    taps t = dye_taps(params.carried, departure);
    stencil s = free_stencil(params.carried, t);
    if (!is_trace_free(params, clearance, p, start, departure)) {
        departure = trace_carefully(PASS(velocity), PASS(cells), params, p, start);
        t = dye_taps(params.carried, departure);
        s = careful_stencil(PASS(cells), params.carried, t, departure);
    }
    return interpolate_dye(PASS(dye), s, t.right, t.up) * dye_share_inside(params, departure);
}

// Most tiles lie in one region. Its cells are summed here, and tallied once. Others tally alone.
void main() {
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * ivec2(32, 8 * rows_each);
    int main_region = cell_region(cells[lattice_index(params.carried, corner.x, corner.y)]);
    vec4 gained = NO_DYE;
    vec4 lost = NO_DYE;

    for (int row = 0; row < rows_each; row++) {
        int x = corner.x + int(gl_LocalInvocationID.x);
        int y = corner.y + int(gl_LocalInvocationID.y) + 8 * row;
        int index = lattice_index(params.carried, x, y);
        uint cell = lattice_has(params.carried, x, y) ? cells[index] : 0u;
        if (cell == 0u)
            continue;

        vec4 value = carry(x, y, cell_clearance(cell));
        vec4 change = value - dye[index];
        carried[index] = value;
        if (cell_region(cell) == main_region) {
            gained += max(change, NO_DYE);
            lost += max(-change, NO_DYE);
        } else {
            tally(PASS(tallies), cell_region(cell), TALLY_GAINED, change);
            tally(PASS(tallies), cell_region(cell), TALLY_LOST, -change);
        }
    }

    gained = workgroup_reduce(gained);
    lost = workgroup_reduce(lost);
    int entry = int(gl_LocalInvocationIndex);
    if (entry < TALLY_ESCAPED) {
        float amount = entry < TALLY_LOST ? gained[entry] : lost[entry - TALLY_LOST];
        if (amount > 0.0)
            FIXED_ADD(tallies[main_region * TALLY_SIZE + entry], amount);
    }
}
