// How a face is tied to the four around it. Reads `cells`, `cuts` and `bodies`.
#ifndef SHADERS_GRID_VISCOSITY_LINKS_H
#define SHADERS_GRID_VISCOSITY_LINKS_H

#include "shaders/grid/wall_face.h"

// A nearer wall would only make the face stiffer: its velocity is the wall's already.
#define NEAREST_WALL 0.02f

STRUCT(face_link) {
    float strength;
    int owner;  // The body that it ends on, or -1 if it ends on another unknown.
    vec2 place; // Where it meets the body.
};

FORMULA bool is_unknown(uint cut, int axis) {
    return cut_is_open(cut, axis) && cut_distance(cut, axis) > 0.0f;
}

// An open face whose middle is solid is a sliver beside a wall. It is held back as flow between
// plates is.
FORMULA float sliver_drag(vec2 rate, int axis, float opening) {
    return 12.0f * (axis == 0 ? rate.y : rate.x) / (opening * opening);
}

// Directions are numbered as edges are. A link to a wall is shortened to the true distance (Gibou
// and others 2002).
FORMULA face_link link_of(READS(uint, cells), READS(uint, cuts), READS(body, bodies), lattice l,
                          vec2 rate, int axis, int x, int y, int direction) {
    int right = direction < 2 ? 2 * direction - 1 : 0;
    int up = direction < 2 ? 0 : 2 * direction - 5;
    int next_x = l.wraps.x > 0.0f ? place_within(x + right, l.columns, 1.0f) : x + right;
    int next_y = l.wraps.y > 0.0f ? place_within(y + up, l.rows, 1.0f) : y + up;
    face_link found;
    found.strength = direction < 2 ? rate.x : rate.y;
    found.owner = -1;
    found.place = face_position(axis, x, y);

    if (next_x < 0 || next_y < 0 || !is_face(l, axis, next_x, next_y)) {
        bool is_along_edge = direction / 2 != axis;
        found.strength *= is_along_edge ? 2.0f * bodies[direction].grip : 0.0f;
        found.owner = direction;
        return found;
    }

    uint next = cuts[lattice_index(l, next_x, next_y)];
    if (is_unknown(next, axis))
        return found;
    float own = cut_distance(cuts[lattice_index(l, x, y)], axis);
    float gap =
        max(own / max(own - min(cut_distance(next, axis), 0.0f), NEAREST_WALL), NEAREST_WALL);
    found.strength /= gap;
    found.owner = face_owner(PASS(cells), l, axis, next_x, next_y);
    found.place = vec2(found.place.x + gap * to_float(right), found.place.y + gap * to_float(up));
    return found;
}

#endif
