#version 460
#include "shaders/film/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(film_prune)

#include "shaders/film/prune.h"
#include "shaders/film/texel.glsl"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (!is_on_sheet(params.plan, at))
        return;
    int i = texel_index(params.plan, at);
    ivec2 own = unpacked(coefficients[i]).xy;
    subband_place place = subband_at(params.plan, at.x, at.y);
    if (!may_have_symbol(own.x, own.y, subband_step(params.plan, place.level, place.highs, 0)))
        return;
    uint kept = 0u;
    unrolled_for (int axis = 0; axis < 2; axis++) {
        if (is_worth_sending(PASS(slopes), params, place, at.y, axis, own[axis]))
            kept |= 0xffffu << (16 * axis);
    }
    coefficients[i].x &= kept;
}
