#version 460
#include "shaders/grid/dye/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(dye_settle)

#define NEARBY_LIST brushes
#define NEARBY_LIMIT MAX_BRUSHES
#include "shaders/common/nearby.glsl"
#include "shaders/grid/dye/settle.h"

vec4 apply_brush(brush b, int x, int y, uint cell, vec4 value) {
    vec2 p = cell_center(params.cell_size, x, y);
    if (!is_stroke(b.mode))
        return cover_cell(PASS(pool), b, p, value);
    int source = stroke_source_index(b.outline, b.mode, p, params.dye, params.cell_size);
    if (params.has_solids == 1 && !stroke_reaches(cells[source], cell))
        return value;
    return value + b.value * stroke_weight(b.outline, b.mode, p);
}

void main() {
    int count = params.brush_count;
    find_nearby(count, ivec2(gl_WorkGroupSize.xy));
    int x = int(gl_GlobalInvocationID.x);
    int y = int(gl_GlobalInvocationID.y);
    if (!lattice_has(params.dye, x, y))
        return;

    int index = lattice_index(params.dye, x, y);
    uint cell = cells[index];
    vec4 value =
        settle_cell(PASS(shares), cell_region(cell), dye[index], carried[index], params.keep);
    for (int i = next_nearby(0, count); i < count; i = next_nearby(i + 1, count)) {
        if (window_has(brushes[i].reach, x, y))
            value = apply_brush(brushes[i], x, y, cell, value);
    }
    dye[index] = cell_is_fluid(cell) ? value : NO_DYE;
}
