#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(flow_predict)

#include "shaders/grid/flow/maccormack.h"

float predict(int axis, int x, int y) {
    int clearance = face_clearance(PASS(cells), params.grid, axis, x, y);
    vec2 p = face_position(axis, x, y);
    vec2 start = velocity_at_face(PASS(velocity), params.grid, axis, x, y);
    vec2 departure = trace_freely(PASS(velocity), params, p, start);
    if (clearance > 0 && !is_trace_free(params, clearance, p, start, departure))
        departure = trace_carefully(PASS(velocity), PASS(cells), params, p, start);
    return clearance > 0 ? predict_face(PASS(velocity), params, axis, departure) : 0.0;
}

void main() {
    int x = int(gl_GlobalInvocationID.x);
    int y = int(gl_GlobalInvocationID.y);
    unrolled_for (int axis = 0; axis < 2; axis++) {
        if (is_face(params.grid, axis, x, y))
            predicted[face_index(params.grid, axis, x, y)] = predict(axis, x, y);
    }
}
