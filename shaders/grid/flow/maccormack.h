// The two steps of MacCormack advection at one face, given where its fluid came from. It carries
// `kicked` along `velocity`.
#ifndef SHADERS_GRID_FLOW_MACCORMACK_H
#define SHADERS_GRID_FLOW_MACCORMACK_H

#include "shaders/grid/trace.h"

// The lesser clearance of the cells on a face's two sides. With none, no path can start there.
FORMULA int face_clearance(READS(uint, cells), lattice l, int axis, int x, int y) {
    int index = lattice_index(l, x, y);
    return min(cell_clearance(cells[index]), cell_clearance(cells[index - axis_step(l, axis)]));
}

// Beyond an open edge the fluid is still.
FORMULA float face_share_inside(carrier c, int axis, vec2 p) {
    vec2 first = face_position(axis, 0, 0);
    return share_inside(c.passing_edges, p.x - first.x, p.y - first.y, face_columns(c.grid, axis),
                        face_rows(c.grid, axis));
}

FORMULA float predict_face(READS(float, kicked), carrier c, int axis, vec2 departure) {
    taps t = face_taps(c.grid, axis, departure);
    return FACE_SAMPLE(kicked, c.grid, axis, t) * face_share_inside(c, axis, departure);
}

// Carrying the prediction back should give the old value, and misses it by twice the error.
// `returned` is what it gives. The result stays within the values that it was interpolated from.
FORMULA float correct_face(READS(float, kicked), carrier c, int axis, int index, vec2 departure,
                           vec2 arrival, float prediction, float returned) {
    float inside = face_share_inside(c, axis, departure);
    float trust = min(inside, face_share_inside(c, axis, arrival));
    float corrected = prediction + 0.5f * trust * (kicked[index] - returned);

    taps t = face_taps(c.grid, axis, departure);
    int lower = face_index(c.grid, axis, t.x, t.y);
    int upper = lower + c.grid.stride;
    float least = min(min(kicked[lower], kicked[lower + 1]), min(kicked[upper], kicked[upper + 1]));
    float most = max(max(kicked[lower], kicked[lower + 1]), max(kicked[upper], kicked[upper + 1]));
    return clamp(corrected, least * inside, most * inside);
}

#endif
