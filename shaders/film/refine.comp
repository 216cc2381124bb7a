#version 460
#include "shaders/film/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(film_refine)

#include "shaders/film/texel.glsl"
// It needs texel.glsl.
#include "shaders/film/refine.h"

void main() {
    ivec2 node = ivec2(gl_GlobalInvocationID.xy);
    int pitch = params.picture.pitch;
    int across = flow_nodes(params.picture.width, pitch);
    if (node.x >= across || node.y >= flow_nodes(params.picture.height, pitch))
        return;
    vec2 way = refined_way(PASS(source), PASS(predicted), PASS(traced), params, node.x, node.y);
    refined[node.y * across + node.x] =
        packed_texel(ivec3(nearest_element(way.x), nearest_element(way.y), 0));
}
