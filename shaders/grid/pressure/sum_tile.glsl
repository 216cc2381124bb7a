// What pressure_begin and pressure_update do with a tile's new residual.
#include "shaders/common/reduce.glsl"
#include "shaders/grid/pressure/restrict_tile.glsl"

vec4 own_sums = vec4(0.0);

// Both are zero beyond the lattice.
void note_cell(int row, float inflow, float speed) {
    hold_residual(row, inflow);
    own_sums = reduce_pair(own_sums, vec4(inflow * inflow, speed, abs(inflow), speed));
}

void finish_tile() {
    vec4 total = workgroup_reduce(own_sums);
    if (gl_LocalInvocationIndex == 0)
        sums[own_tile(params.grid)] = total;
    restrict_tile(params.coarse);
}
