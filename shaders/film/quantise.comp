#version 460
#include "shaders/film/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(film_quantise)

#include "shaders/film/subband.h"
#include "shaders/film/texel.glsl"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (!is_on_sheet(params, at))
        return;

    int i = texel_index(params, at);
    subband_place place = subband_at(params, at.x, at.y);
    ivec3 own = unpacked(coefficients[i]);
    ivec3 found;
    unrolled_for (int c = 0; c < 3; c++) {
        int size = subband_step(params, place.level, place.highs, c);
        found[c] = quantised(own[c], step_inverse(size));
        own[c] = dequantised(found[c], size);
    }
    symbols[i] = packed_texel(found);
    coefficients[i] = packed_texel(own);
}
