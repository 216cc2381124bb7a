#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(flow_force)

#include "shaders/grid/brush_list.glsl"
#include "shaders/grid/flow/force.h"

float force(int axis, int x, int y) {
    float value = advected[face_index(params.grid, axis, x, y)];
    if (params.confinement > 0.0)
        value += confinement_at(PASS(curl), params, axis, x, y);
    value *= params.keep;

    vec2 p = face_in_metres(params, axis, x, y);
    int count = params.brush_count;
    for (int i = next_nearby_brush(0, count); i < count; i = next_nearby_brush(i + 1, count)) {
        if (window_has(brushes[i].reach, x, y))
            value = brush_velocity(brushes[i], brushes[i].mode, p, axis, value);
    }
    return finish_face(PASS(cells), params.grid, axis, x, y, value);
}

void main() {
    ivec2 corner = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy);
    find_nearby_brushes(params.brush_count,
                        window(corner.x, corner.y, corner.x + 32, corner.y + 8));

    int x = int(gl_GlobalInvocationID.x);
    int y = int(gl_GlobalInvocationID.y);
    unrolled_for (int axis = 0; axis < 2; axis++) {
        if (is_face(params.grid, axis, x, y))
            velocity[face_index(params.grid, axis, x, y)] = force(axis, x, y);
    }
}
