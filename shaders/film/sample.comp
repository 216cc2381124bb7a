#version 460
#include "shaders/film/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(film_sample)

#include "shaders/film/sample.h"
#include "shaders/film/texel.glsl"

vec3 pixel_at(ivec2 at) {
    sheet picture = params.picture;
    ivec2 within = clamp(at, ivec2(0), ivec2(picture.width, picture.height) - 1);
    return vec3(unpacked(source[texel_index(picture, within)]));
}

int squared_slope(ivec2 at, ivec2 way) {
    vec3 before = pixel_at(at) - pixel_at(at - way * SLOPE_SPAN);
    vec3 after = pixel_at(at + way * SLOPE_SPAN) - pixel_at(at);
    return mean_squared_slope(dot(before, before) + dot(after, after));
}

void main() {
    ivec2 node = ivec2(gl_GlobalInvocationID.xy);
    int pitch = params.picture.pitch;
    int across = flow_nodes(params.picture.width, pitch);
    if (node.x >= across || node.y >= flow_nodes(params.picture.height, pitch))
        return;

    int i = node.y * across + node.x;
    velocities[i] = vec4(node_velocity(PASS(values), params, node.x, node.y), velocities[i].xy);
    slopes[2 * i] = squared_slope(node << pitch, ivec2(1, 0));
    slopes[2 * i + 1] = squared_slope(node << pitch, ivec2(0, 1));
}
