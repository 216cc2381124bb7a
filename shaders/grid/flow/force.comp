#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(flow_force)

#define NEARBY_LIST brushes
#define NEARBY_LIMIT MAX_BRUSHES
#include "shaders/common/nearby.glsl"
#include "shaders/grid/flow/force.h"

float apply_brush(brush b, int axis, int x, int y, float value) {
    vec2 p = face_in_metres(params, axis, x, y);
    if (b.mode == BRUSH_HOLD)
        return figure_contains(PASS(pool), b.outline, p) ? b.value[axis] : value;
    if (params.kick.has_solids == 1 &&
        !stroke_reaches_face(PASS(cells), params, b.outline, axis, x, y))
        return value;
    return value + stroke_weight(b.outline, b.mode, p) * stroke_velocity(b, p, axis);
}

float force(int axis, int x, int y) {
    float lift = lift_at(PASS(dye), PASS(cells), params.kick, axis, x, y);
    float gradient = pressure_gradient(PASS(pressure), params.kick, axis, x, y);
    float value = advected[face_index(params.kick.grid, axis, x, y)] + lift +
                  early_part(params.kick, gradient - lift);
    if (params.confinement > 0.0)
        value += confinement_at(PASS(curl), params, axis, x, y);
    value *= params.keep;

    int count = params.brush_count;
    for (int i = next_nearby(0, count); i < count; i = next_nearby(i + 1, count)) {
        if (window_has(brushes[i].reach, x, y))
            value = apply_brush(brushes[i], axis, x, y, value);
    }
    return finish_face(PASS(pressure), PASS(cells), PASS(cuts), PASS(bodies), params, axis, x, y,
                       value);
}

void main() {
    find_nearby(params.brush_count);
    int x = int(gl_GlobalInvocationID.x);
    int y = int(gl_GlobalInvocationID.y);
    unrolled_for (int axis = 0; axis < 2; axis++) {
        if (is_face(params.kick.grid, axis, x, y))
            forced[face_index(params.kick.grid, axis, x, y)] = force(axis, x, y);
    }
}
