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

// `found` is the kicked velocity at the departure point.
FORMULA float predict_face(carrier c, int axis, vec2 departure, float found) {
    return found * face_share_inside(c, axis, departure);
}

// Carrying the prediction back should give the old value, and misses it by twice the error, which
// is `missed`. The result stays within the values that the prediction was interpolated from.
FORMULA float correct_face(carrier c, int axis, vec2 departure, vec2 arrival, float prediction,
                           float missed, float least, float most) {
    float inside = face_share_inside(c, axis, departure);
    float trust = min(inside, face_share_inside(c, axis, arrival));
    return clamp(prediction + 0.5f * trust * missed, least * inside, most * inside);
}

#endif
