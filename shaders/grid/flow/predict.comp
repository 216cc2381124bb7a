#version 460
#define DOWNWARDS
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 4) in;
BIND(flow_predict)

#include "shaders/grid/flow/cut_face.h"
#include "shaders/grid/flow/maccormack.h"
#include "shaders/grid/ghosts/beside.h"
#include "shaders/grid/inland.glsl"

float predict_untraced(lattice l, int axis, ivec2 at, vec2 start) {
    if (!cut_is_open(cuts[lattice_index(l, at.x, at.y)], axis))
        return kicked[face_index(l, axis, at.x, at.y)];
    return predict_cut_face(PASS(kicked), PASS(cells), PASS(cuts), PASS(bodies), l, axis, at.x,
                            at.y, start);
}

void predict_carefully(carrier c, int axis, ivec2 at) {
    lattice l = c.grid;
    vec2 p = face_position(axis, at.x, at.y);
    vec2 start = velocity_at_face(PASS(velocity), l, axis, at.x, at.y);
    vec2 departure = trace_freely(PASS(velocity), c, p, start);
    int clearance = face_clearance(PASS(cells), l, axis, at.x, at.y);
    if (is_near_solid(c, clearance, trace_reach(p, start, departure)))
        departure = trace_carefully(PASS(velocity), PASS(cells), c, p, start);

    taps t = face_taps(l, axis, departure);
    float value = clearance > 0 ? predict_face(c, axis, departure, FACE_SAMPLE(kicked, l, axis, t))
                                : predict_untraced(l, axis, at, start);
    predicted[face_index(l, axis, at.x, at.y)] = value;
    paths[face_index(l, axis, at.x, at.y)] = pack_path(p, start, departure);
    MIRROR_FACE(predicted, l, axis, at.x, at.y, value);
}

// It takes both faces through each stage together, so that their loads wait side by side.
bool predict_inland(carrier c, ivec2 at) {
    lattice l = c.grid;
    if (room_to_edges(l, at) < 0.0)
        return false;
    float room = room_around(c, at, cells[lattice_index(l, at.x, at.y)]);
    mat2 starts = mat2(velocity_at_face(PASS(velocity), l, 0, at.x, at.y),
                       velocity_at_face(PASS(velocity), l, 1, at.x, at.y));
    if (!fits(starts, 2.0 * room))
        return false;

    mat2 points = mat2(face_position(0, at.x, at.y), face_position(1, at.x, at.y));
    mat2 halfway = mat2(inland_velocity(c, trace_halfway(points[0], starts[0])),
                        inland_velocity(c, trace_halfway(points[1], starts[1])));
    if (!fits(halfway, room))
        return false;

    mat2 departures = points - halfway;
    vec2 found;
    unrolled_for (int axis = 0; axis < 2; axis++) {
        taps t = inland_face_taps(axis, departures[axis]);
        found[axis] = FACE_SAMPLE(kicked, l, axis, t);
    }
    unrolled_for (int axis = 0; axis < 2; axis++) {
        int index = face_index(l, axis, at.x, at.y);
        predicted[index] = found[axis];
        paths[index] = pack_path(points[axis], starts[axis], departures[axis]);
    }
    return true;
}

void main() {
    carrier c = on_own_grid(params);
    ivec2 at = OWN_ITEM;
    if (predict_inland(c, at))
        return;
    // Unrolled, this would take registers from every invocation.
    [[dont_unroll]] for (int axis = 0; axis < 2; axis++) {
        if (!is_face(c.grid, axis, at.x, at.y))
            continue;
        if (has_wraps(c))
            predict_carefully(c, axis, at);
        else
            predict_carefully(without_wraps(c), axis, at);
    }
}
