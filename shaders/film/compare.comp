#version 460
#include "shaders/common/reduce.h"
#include "shaders/film/kernels.h"

layout(local_size_x = ERROR_RUN) in;
BIND(film_compare)

#include "shaders/common/reduce.glsl"
#include "shaders/film/texel.glsl"

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec3 error = vec3(0.0);
    if (is_on_sheet(params, at)) {
        int i = texel_index(params, at);
        int top = params.use == SHEET_DYE ? FILM_ONE : FILM_TOP;
        error = vec3(min(unpacked(source[i]), top) - min(unpacked(now[i]), top));
    }
    float sum = workgroup_reduce(vec4(dot(error, error))).x;
    if (gl_LocalInvocationIndex == 0)
        errors[gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x] = sum;
}
