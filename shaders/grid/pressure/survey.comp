#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = SUM_TILE_WIDTH, local_size_y = 4) in;
BIND(pressure_survey)

#include "shaders/common/reduce.glsl"
#include "shaders/grid/pressure/survey.h"

void main() {
    int lowest = MAX_REGION;
    int highest = 0;
    float flaws = 0.0;
    unrolled_for (int row = 0; row < ROWS_EACH; row++) {
        ivec2 at = min(tile_cell(row), ivec2(params.columns, params.rows));
        uint cell = cells[lattice_index(params, at.x, at.y)];
        lowest = min(lowest, region_or_last(cell));
        highest = max(highest, cell_region(cell));
        flaws += is_cell_plain(PASS(cuts), params, at.x, at.y) ? 0.0 : 1.0;
    }

    vec4 found = workgroup_reduce(vec4(flaws, 0.0, 0.0, highest));
    lowest = -int(workgroup_reduce(vec4(-float(lowest))).w);
    if (gl_LocalInvocationIndex == 0)
        tiles[own_tile(params)] = surveyed_tile(lowest, int(found.w), found.x == 0.0);
}
