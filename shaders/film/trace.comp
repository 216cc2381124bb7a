#version 460
#include "shaders/film/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(film_trace)

#include "shaders/film/texel.glsl"
#include "shaders/film/trace.h"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (!is_on_sheet(params.plan, at))
        return;
    vec2 way = way_come(PASS(velocities), params, at.x, at.y) * float(1 << FLOW_BITS);
    source[texel_index(params.plan, at)] =
        packed_texel(ivec3(nearest_element(way.x), nearest_element(way.y), 0));
}
