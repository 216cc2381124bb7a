#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(flow_correct)

#include "shaders/grid/flow/maccormack.h"
#include "shaders/grid/flow/own_faces.glsl"

struct path {
    int index;
    vec2 p;
    vec2 departure;
    vec2 arrival;
    int clearance;
};

path free_path(lattice l, int axis) {
    ivec2 at = own_face(l, axis);
    int index = face_index(l, axis, at.x, at.y);
    vec2 p = face_position(axis, at.x, at.y);
    vec2 start = velocity_at_face(PASS(velocity), l, axis, at.x, at.y);
    vec2 departure = unpack_path(p, start, has_own_face(l, axis) ? advected[index] : 0u);
    return path(index, p, departure, trace_ahead(departure, start),
                face_clearance(PASS(cells), l, axis, at.x, at.y));
}

path around_solids(carrier c, path own) {
    if (is_near_solid(c, own.clearance, longest_side(own.arrival - own.p)))
        own.arrival = walk(PASS(cells), c.grid, own.p, own.arrival);
    return own;
}

float corrected_along(carrier c, int axis, path own) {
    lattice l = c.grid;
    taps from = face_taps(l, axis, own.departure);
    int lower = face_index(l, axis, from.x, from.y);
    int upper = lower + l.stride;
    float least = min(min(kicked[lower], kicked[lower + 1]), min(kicked[upper], kicked[upper + 1]));
    float most = max(max(kicked[lower], kicked[lower + 1]), max(kicked[upper], kicked[upper + 1]));

    taps to = face_taps(l, axis, own.arrival);
    float missed = kicked[own.index] - FACE_SAMPLE(predicted, l, axis, to);
    float prediction = predicted[own.index];
    float corrected =
        correct_face(c, axis, own.departure, own.arrival, prediction, missed, least, most);
    return own.clearance > 0 ? corrected : prediction;
}

void correct(carrier c) {
    path left = free_path(c.grid, 0);
    path bottom = free_path(c.grid, 1);
    left = around_solids(c, left);
    bottom = around_solids(c, bottom);
    vec2 values = vec2(corrected_along(c, 0, left), corrected_along(c, 1, bottom));
    if (has_own_face(c.grid, 0))
        advected[left.index] = float_bits(values.x);
    if (has_own_face(c.grid, 1))
        advected[bottom.index] = float_bits(values.y);
}

void main() {
    carrier c = params;
    if (!has_any_face(c.grid))
        return;
    if (has_wraps(c))
        correct(c);
    else
        correct(without_wraps(c));
}
