#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(flow_correct)

#include "shaders/grid/flow/maccormack.h"

float correct(int axis, int x, int y) {
    int clearance = face_clearance(PASS(cells), params.grid, axis, x, y);
    vec2 p = face_position(axis, x, y);
    vec2 start = velocity_at_face(PASS(velocity), params.grid, axis, x, y);
    vec2 departure = vec2(paths[path_index(params.grid, axis, 0, x, y)],
                          paths[path_index(params.grid, axis, 1, x, y)]);
    vec2 arrival = trace_ahead(departure, start);
    if (clearance > 0 && !is_clear_within(params, clearance, longest_side(arrival - p)))
        arrival = walk(PASS(cells), params.grid, p, arrival);

    taps t = face_taps(params.grid, axis, arrival);
    float returned = FACE_SAMPLE(predicted, params.grid, axis, t);
    int index = face_index(params.grid, axis, x, y);
    float corrected = correct_face(PASS(kicked), params, axis, index, departure, arrival,
                                   predicted[index], returned);
    return clearance > 0 ? corrected : predicted[index];
}

void main() {
    int x = int(gl_GlobalInvocationID.x);
    int y = int(gl_GlobalInvocationID.y);
    unrolled_for (int axis = 0; axis < 2; axis++) {
        if (is_face(params.grid, axis, x, y))
            advected[face_index(params.grid, axis, x, y)] = correct(axis, x, y);
    }
}
