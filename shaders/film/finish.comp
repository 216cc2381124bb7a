#version 460
#include "shaders/film/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(film_finish)

#include "shaders/film/texel.glsl"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (!is_on_sheet(params, at))
        return;

    int i = texel_index(params, at);
    ivec3 added = unpacked(residual[i]);
    if (params.use == SHEET_DYE)
        added = ivec3(added.x + added.y - added.z, added.x + added.z, added.x - added.y - added.z);
    ivec3 sum = clamp(wrap16(unpacked(now[i]) + added), least_element(params.use), FILM_TOP);
    now[i] = is_dark_in(mask[block_index(params, at)], at) ? texel(0u) : packed_texel(sum);
}
