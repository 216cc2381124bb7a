#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 4) in;
BIND(flow_correct)

#include "shaders/grid/flow/maccormack.h"
#include "shaders/grid/flow/own_faces.glsl"
#include "shaders/grid/inland.glsl"

struct path {
    int index;
    vec2 p;
    vec2 departure;
    vec2 arrival;
    int clearance;
    float before;
    float prediction;
};

path path_of(lattice l, int axis, ivec2 at, bool has_face) {
    int index = face_index(l, axis, at.x, at.y);
    vec2 p = face_position(axis, at.x, at.y);
    vec2 start = velocity_at_face(PASS(velocity), l, axis, at.x, at.y);
    vec2 departure = unpack_path(p, start, has_face ? advected[index] : 0u);
    return path(index, p, departure, trace_ahead(departure, start),
                face_clearance(PASS(cells), l, axis, at.x, at.y), kicked[index], predicted[index]);
}

path free_path(lattice l, int axis) {
    return path_of(l, axis, own_face(l, axis), has_own_face(l, axis));
}

path around_solids(carrier c, path own) {
    if (is_near_solid(c, own.clearance, longest_side(own.arrival - own.p)))
        own.arrival = walk(PASS(cells), c.grid, own.p, own.arrival);
    return own;
}

float corrected_between(carrier c, int axis, path own, taps from, taps to) {
    lattice l = c.grid;
    int lower = face_index(l, axis, from.x, from.y);
    int upper = lower + l.stride;
    float least = min(min(kicked[lower], kicked[lower + 1]), min(kicked[upper], kicked[upper + 1]));
    float most = max(max(kicked[lower], kicked[lower + 1]), max(kicked[upper], kicked[upper + 1]));
    float missed = own.before - FACE_SAMPLE(predicted, l, axis, to);
    return correct_face(c, axis, own.departure, own.arrival, own.prediction, missed, least, most);
}

float corrected_along(carrier c, int axis, path own) {
    float corrected = corrected_between(c, axis, own, face_taps(c.grid, axis, own.departure),
                                        face_taps(c.grid, axis, own.arrival));
    return own.clearance > 0 ? corrected : own.prediction;
}

void correct_carefully(carrier c) {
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

float corrected_inland(carrier c, int axis, path own) {
    return corrected_between(without_passing_edges(c), axis, own,
                             inland_face_taps(axis, own.departure),
                             inland_face_taps(axis, own.arrival));
}

bool correct_inland(carrier c) {
    lattice l = c.grid;
    ivec2 at = OWN_ITEM;
    if (room_to_edges(l, at) < 0.0)
        return false;
    float room = room_around(c, at, cells[lattice_index(l, at.x, at.y)]);
    path left = path_of(l, 0, at, true);
    path bottom = path_of(l, 1, at, true);
    bool fits_behind = fits(mat2(left.departure - left.p, bottom.departure - bottom.p), room);
    bool fits_ahead = fits(mat2(left.arrival - left.p, bottom.arrival - bottom.p), room);
    if (!fits_behind || !fits_ahead)
        return false;

    vec2 values = vec2(corrected_inland(c, 0, left), corrected_inland(c, 1, bottom));
    advected[left.index] = float_bits(values.x);
    advected[bottom.index] = float_bits(values.y);
    return true;
}

void main() {
    carrier c = on_own_grid(params);
    if (correct_inland(c) || !has_any_face(c.grid))
        return;
    if (has_wraps(c))
        correct_carefully(c);
    else
        correct_carefully(without_wraps(c));
}
