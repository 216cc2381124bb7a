#version 460
#include "shaders/grid/dye/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(dye_settle)

#include "shaders/grid/brush_list.glsl"

void main() {
    ivec2 corner = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy);
    int count = params.brush_count;
    find_nearby_brushes(count, window(corner.x, corner.y, corner.x + 32, corner.y + 8));

    int x = int(gl_GlobalInvocationID.x);
    int y = int(gl_GlobalInvocationID.y);
    if (!lattice_has(params.dye, x, y))
        return;

    int index = lattice_index(params.dye, x, y);
    uint cell = cells[index];
    int region = cell_region(cell);
    vec4 value =
        settle_change(dye[index], carried[index], shares[2 * region], shares[2 * region + 1]);
    value = fade(value, params.keep);

    vec2 p = cell_center(params.cell_size, x, y);
    for (int i = next_nearby_brush(0, count); i < count; i = next_nearby_brush(i + 1, count)) {
        if (window_has(brushes[i].reach, x, y))
            value = brush_dye(brushes[i], brush_weight(brushes[i], brushes[i].mode, p), value);
    }
    dye[index] = cell == 0u ? NO_DYE : value;
}
