// The two steps of MacCormack advection at one face, given where its fluid came from.
#ifndef SHADERS_GRID_FLOW_MACCORMACK_H
#define SHADERS_GRID_FLOW_MACCORMACK_H

#include "shaders/grid/open_face.h"
#include "shaders/grid/trace.h"

FORMULA float face_share_inside(carrier c, int axis, vec2 p) {
    vec2 among = among_faces(axis, p);
    return share_inside(c.open_edges, among.x, among.y, face_columns(c.grid, axis),
                        face_rows(c.grid, axis));
}

FORMULA float predict_face(READS(float, velocity), carrier c, int axis, vec2 departure) {
    return face_sample(PASS(velocity), c.grid, axis, departure) *
           face_share_inside(c, axis, departure);
}

// Carrying the prediction back should give the old value, and misses it by twice the error.
// `returned` is what it gives. The result stays within the values that it was interpolated from.
FORMULA float correct_face(READS(float, velocity), carrier c, int axis, int index, vec2 departure,
                           vec2 arrival, float prediction, float returned) {
    float inside = face_share_inside(c, axis, departure);
    float trust = min(inside, face_share_inside(c, axis, arrival));
    float corrected = prediction + 0.5f * trust * (velocity[index] - returned);

    taps t = face_taps(c.grid, axis, departure);
    int lower = face_index(c.grid, axis, t.x, t.y);
    int upper = lower + c.grid.stride;
    float least =
        min(min(velocity[lower], velocity[lower + 1]), min(velocity[upper], velocity[upper + 1]));
    float most =
        max(max(velocity[lower], velocity[lower + 1]), max(velocity[upper], velocity[upper + 1]));
    return clamp(corrected, least * inside, most * inside);
}

#endif
