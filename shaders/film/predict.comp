#version 460
#include "shaders/film/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(film_predict)

#include "shaders/film/texel.glsl"

ivec2 flow_at(ivec2 at) {
    int pitch = params.pitch;
    int across = flow_nodes(params.width, pitch);
    int i = (at.y >> pitch) * across + (at.x >> pitch);
    ivec2 offset = at & ((1 << pitch) - 1);
    ivec2 found;
    unrolled_for (int axis = 0; axis < 2; axis++) {
        int left = between_nodes(unpacked(flow[i])[axis], unpacked(flow[i + across])[axis],
                                 offset.y, pitch);
        int right = between_nodes(unpacked(flow[i + 1])[axis], unpacked(flow[i + across + 1])[axis],
                                  offset.y, pitch);
        found[axis] = flow_rounded(between_nodes(left, right, offset.x, pitch), pitch);
    }
    return found;
}

ivec3 predict(ivec2 at) {
    ivec2 way = flow_at(at);
    ivec2 from = ivec2(departure(at.x, way.x, params.width), departure(at.y, way.y, params.height));
    int i = texel_index(params, from >> FLOW_BITS);
    int above = i + params.width;
    ivec3 found;
    unrolled_for (int c = 0; c < 3; c++) {
        int low = between_pixels(unpacked(earlier[i])[c], unpacked(earlier[i + 1])[c], from.x & 31);
        int high = between_pixels(unpacked(earlier[above])[c], unpacked(earlier[above + 1])[c],
                                  from.x & 31);
        found[c] = decayed(between_pixels(low, high, from.y & 31), params.loss, params.dither);
    }
    return found;
}

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (!is_on_sheet(params, at))
        return;

    int i = texel_index(params, at);
    bool is_dark = is_dark_in(mask[block_index(params, at)], at);
    ivec3 predicted = params.is_fresh == 1 ? ivec3(0) : predict(at);
    ivec3 left = is_dark ? ivec3(0) : unpacked(source[i]) - predicted;
    if (params.use == SHEET_DYE)
        left = (ivec3(left.r + 2 * left.g + left.b, 2 * (left.r - left.b),
                      2 * left.g - left.r - left.b) +
                2) >>
               2;
    now[i] = packed_texel(predicted);
    residual[i] = packed_texel(left);
}
