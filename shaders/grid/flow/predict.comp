#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(flow_predict)

#include "shaders/grid/flow/cut_face.h"
#include "shaders/grid/flow/maccormack.h"

float predict(int axis, int x, int y) {
    lattice l = params.grid;
    int clearance = face_clearance(PASS(cells), l, axis, x, y);
    vec2 p = face_position(axis, x, y);
    vec2 start = velocity_at_face(PASS(velocity), l, axis, x, y);
    vec2 departure = trace_freely(PASS(velocity), params, p, start);
    if (clearance > 0 && !is_clear_within(params, clearance, trace_reach(p, start, departure)))
        departure = trace_carefully(PASS(velocity), PASS(cells), params, p, start);
    paths[path_index(l, axis, 0, x, y)] = departure.x;
    paths[path_index(l, axis, 1, x, y)] = departure.y;

    if (clearance > 0)
        return predict_face(PASS(kicked), params, axis, departure);
    if (cut_is_open(cuts[lattice_index(l, x, y)], axis))
        return predict_cut_face(PASS(kicked), PASS(cells), PASS(cuts), PASS(bodies), l, axis, x, y,
                                start);
    return kicked[face_index(l, axis, x, y)];
}

void main() {
    int x = int(gl_GlobalInvocationID.x);
    int y = int(gl_GlobalInvocationID.y);
    unrolled_for (int axis = 0; axis < 2; axis++) {
        if (is_face(params.grid, axis, x, y))
            predicted[face_index(params.grid, axis, x, y)] = predict(axis, x, y);
    }
}
