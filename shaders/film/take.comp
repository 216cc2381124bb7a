#version 460
#include "shaders/film/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(film_take)

#include "shaders/film/element.h"
#include "shaders/film/texel.glsl"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (!is_on_sheet(params.plan, at))
        return;

    lattice l = params.view.cells;
    ivec2 first = at << params.shrink;
    ivec2 end = min((at + 1) << params.shrink, ivec2(l.columns, l.rows));
    ivec3 elements = ivec3(0);
    unrolled_for (int channel = 0; channel < VIEW_MAX_CHANNELS; channel++) {
        if (channel >= params.plan.channels)
            break;
        float sum = 0.0;
        for (int y = first.y; y < end.y; y++) {
            for (int x = first.x; x < end.x; x++)
                sum += VIEW_VALUE(values, params.view, lattice_index(l, x, y), channel);
        }
        float mean = sum / float((end.x - first.x) * (end.y - first.y));
        elements[channel] = element_of_value(params.plan.use, params.per_element, mean);
    }
    source[texel_index(params.plan, at)] = packed_texel(elements);
}
