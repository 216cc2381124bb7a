#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(flow_predict)

#include "shaders/grid/flow/cut_face.h"
#include "shaders/grid/flow/maccormack.h"
#include "shaders/grid/flow/own_faces.glsl"
#include "shaders/grid/ghosts/beside.h"

struct path {
    ivec2 face;
    vec2 p;
    vec2 start;
    vec2 departure;
    int clearance;
};

path free_path(carrier c, int axis) {
    ivec2 at = own_face(c.grid, axis);
    vec2 p = face_position(axis, at.x, at.y);
    vec2 start = velocity_at_face(PASS(velocity), c.grid, axis, at.x, at.y);
    return path(at, p, start, trace_freely(PASS(velocity), c, p, start),
                face_clearance(PASS(cells), c.grid, axis, at.x, at.y));
}

path around_solids(carrier c, path own) {
    if (is_near_solid(c, own.clearance, trace_reach(own.p, own.start, own.departure)))
        own.departure = trace_carefully(PASS(velocity), PASS(cells), c, own.p, own.start);
    return own;
}

float kicked_at(lattice l, int axis, vec2 p) {
    taps t = face_taps(l, axis, p);
    return FACE_SAMPLE(kicked, l, axis, t);
}

float predict_untraced(lattice l, int axis, ivec2 at, vec2 start) {
    if (!cut_is_open(cuts[lattice_index(l, at.x, at.y)], axis))
        return kicked[face_index(l, axis, at.x, at.y)];
    return predict_cut_face(PASS(kicked), PASS(cells), PASS(cuts), PASS(bodies), l, axis, at.x,
                            at.y, start);
}

void finish(carrier c, int axis, path own, float found) {
    lattice l = c.grid;
    if (!has_own_face(l, axis))
        return;
    float value = predict_face(c, axis, own.departure, found);
    if (own.clearance == 0)
        value = predict_untraced(l, axis, own.face, own.start);
    int index = face_index(l, axis, own.face.x, own.face.y);
    predicted[index] = value;
    paths[index] = pack_path(own.p, own.start, own.departure);
    MIRROR_FACE(predicted, l, axis, own.face.x, own.face.y, value);
}

void predict(carrier c) {
    path left = free_path(c, 0);
    path bottom = free_path(c, 1);
    left = around_solids(c, left);
    bottom = around_solids(c, bottom);
    vec2 found = vec2(kicked_at(c.grid, 0, left.departure), kicked_at(c.grid, 1, bottom.departure));
    finish(c, 0, left, found.x);
    finish(c, 1, bottom, found.y);
}

void main() {
    carrier c = on_own_grid(params);
    if (!has_any_face(c.grid))
        return;
    if (has_wraps(c))
        predict(c);
    else
        predict(without_wraps(c));
}
