// Native bodies of shaders/grid/flow/kernels.h, but for advection. A
// vectorised loop treats every face of a row as if it were far from any wall, and the few others
// are redone.

#include "shaders/grid/flow/kernels.h"

#include "shaders/grid/flow/confinement.h"
#include "shaders/grid/flow/force.h"
#include "shaders/grid/flow/kick.h"
#include "sim/grid/cpu/strokes.h"

// Lists the faces of a stretch that are not wholly open, or are on an edge.
NATIVE_PART int list_wall_faces(const uint *cuts, lattice l, int axis, stretch s, int *listed) {
    const uint *own = &cuts[lattice_index(l, s.x, s.y)];
    int marks[STRETCH_LENGTH];
    int is_edge_row = axis == 1 && is_edge_face(l, axis, 0, s.y);
    vector_for (int i = 0; i < s.length; i++)
        marks[i] = is_edge_row | !cut_is_whole(own[i], axis);
    marks[0] |= is_edge_face(l, axis, s.x, s.y);
    marks[s.length - 1] |= is_edge_face(l, axis, s.x + s.length - 1, s.y);
    return list_marked(marks, s.length, listed);
}

NATIVE_PART void find_lifts(kick_params p, const vec4 *dye, const uint *cells, int axis, stretch s,
                            float *lifts) {
    if (axis == 0 || p.lift == 0) {
        memset(lifts, 0, (size_t)s.length * sizeof *lifts);
        return;
    }
    const vec4 *below = &dye[lattice_index(p.dye, 0, dye_row_at(p, to_float(s.y) - LIFT_UP))];
    const vec4 *above = &dye[lattice_index(p.dye, 0, dye_row_at(p, to_float(s.y) + LIFT_UP))];
    const uint *own = &cells[lattice_index_within(p.grid, s.x, s.y)];
    for (int i = 0; i < s.length; i++) {
        int left = dye_column_at(p, s.x + i, -LIFT_ACROSS);
        int right = dye_column_at(p, s.x + i, LIFT_ACROSS);
        vec4 sum = below[left] + below[right] + above[left] + above[right];
        lifts[i] = 0.25f * p.lift * (sum[0] + sum[1] + sum[2]);
        if (p.has_solids && cell_clearance(own[i]) <= 1)
            lifts[i] = lift_at(dye, cells, p, axis, s.x + i, s.y);
    }
}

// What both kernels need to know of a stretch of faces.
typedef struct face_list {
    _Alignas(64) float gradients[STRETCH_LENGTH];
    float lifts[STRETCH_LENGTH];
    int at_walls[STRETCH_LENGTH];
    int wall_count;
} face_list;

NATIVE_PART void survey_faces(kick_params p, const float *pressure, const uint *cuts, int axis,
                              stretch s, face_list *faces) {
    fetch_ahead(axis == 0 ? (const void *)pressure : cuts, p.grid, 0, s, NEAR_AHEAD);
    vector_for (int i = 0; i < s.length; i++)
        faces->gradients[i] = inner_gradient(pressure, p, axis, s.x + i, s.y);
    faces->wall_count = list_wall_faces(cuts, p.grid, axis, s, faces->at_walls);
    for (int j = 0; j < faces->wall_count; j++) {
        int i = faces->at_walls[j];
        faces->gradients[i] = pressure_gradient(pressure, p, axis, s.x + i, s.y);
    }
}

NATIVE_PART void kick_stretch(kick_params p, flow_kick_args k, int axis, stretch s) {
    fetch_ahead(k.velocity, p.grid, axis, s, NEAR_AHEAD);
    fetch_ahead(k.earlier, p.grid, axis, s, NEAR_AHEAD);
    fetch_ahead(k.kicked, p.grid, axis, s, NEAR_AHEAD);
    face_list faces;
    survey_faces(p, k.pressure, k.cuts, axis, s, &faces);
    find_lifts(p, k.dye, k.cells, axis, s, faces.lifts);

    int first = face_index(p.grid, axis, s.x, s.y);
    const float *fluxes = &k.velocity[first];
    vector_for (int i = 0; i < s.length; i++) {
        k.kicked[first + i] = kick_open_face(p, fluxes[i], faces.gradients[i] - faces.lifts[i]);
        k.earlier[first + i] = extrapolated(fluxes[i], k.earlier[first + i]);
    }
    for (int j = 0; j < faces.wall_count; j++) {
        int i = faces.at_walls[j];
        k.kicked[first + i] = kick_face(k.cells, k.cuts, k.bodies, p, axis, s.x + i, s.y, fluxes[i],
                                        faces.gradients[i] - faces.lifts[i]);
    }
}

NATIVE_PART void kick_row(kick_params p, flow_kick_args k, int axis, int y) {
    int width = face_columns(p.grid, axis);
    for (int x = 0; x < width; x += STRETCH_LENGTH)
        kick_stretch(p, k, axis, stretch_at(x, y, width));
    mirror_row(k.bodies, k.kicked, p.grid, axis, y);
    mirror_row(k.bodies, k.earlier, p.grid, axis, y);
}

WIDE_NATIVE(flow_kick) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        if (y < params.grid.rows)
            kick_row(params, k, 0, y);
        kick_row(params, k, 1, y);
    }
}

enum {
    CURLS_STRIDE = STRETCH_LENGTH + 16,
};

// Of the stretch's cells, and of one more at each end.
NATIVE_PART void find_curls(kick_params p, flow_force_args k, stretch s, float *curls) {
    lattice l = p.grid;
    int first = max(s.x - 1, 1);
    int end = may_curl(s.y, l.rows, l.wraps.y) ? min(s.x + s.length + 1, l.columns - 1) : first;
    int y = place_within(s.y, l.rows, l.wraps.y);
    for (int x = s.x - 1; x < first; x++)
        curls[x - s.x] = curl_anywhere(k.velocity, k.cells, p, x, s.y);
    vector_for (int x = first; x < end; x++)
        curls[x - s.x] = inner_curl(k.velocity, k.cells, p, x, y);
    for (int x = end; x <= s.x + s.length; x++)
        curls[x - s.x] = curl_anywhere(k.velocity, k.cells, p, x, s.y);
}

// The stretch lies within the brush's reach, and `values` are its own.
NATIVE_PART void brush_stretch(force_params p, flow_force_args k, const brush *b, int axis,
                               stretch s, float *values) {
    if (b->mode == BRUSH_HOLD) {
        for (int i = 0; i < s.length; i++) {
            if (figure_contains(k.pool, b->outline, face_in_metres(p, axis, s.x + i, s.y)))
                values[i] = b->value[axis];
        }
        return;
    }

    stroked on = {p.kick.grid, p.cell_size, face_position(axis, 0, 0),
                  p.kick.has_solids ? k.cells : NULL};
    float weights[STRETCH_LENGTH];
    weigh_stroke(on, b, s, weights);
    brush own = *b;
    vector_for (int i = 0; i < s.length; i++)
        values[i] += weights[i] * stroke_velocity(own, face_in_metres(p, axis, s.x + i, s.y), axis);
}

NATIVE_PART void force_stretch(force_params p, flow_force_args k, int axis, stretch s,
                               const float *curls) {
    fetch_ahead(k.forced, p.kick.grid, axis, s, NEAR_AHEAD);
    face_list faces;
    survey_faces(p.kick, k.pressure, k.cuts, axis, s, &faces);
    find_lifts(p.kick, k.dye, k.cells, axis, s, faces.lifts);

    int first = face_index(p.kick.grid, axis, s.x, s.y);
    float *values = &k.forced[first];
    vector_for (int i = 0; i < s.length; i++)
        values[i] = p.keep * unkicked(p, k.velocity[first + i], faces.gradients[i], faces.lifts[i]);
    if (p.confinement.x > 0) {
        vector_for (int i = 0; i < s.length; i++)
            values[i] += p.keep * confinement_at(curls, p, axis, i, CURLS_STRIDE);
    }

    for (int i = 0; i < p.brush_count; i++) {
        window reach = k.brushes[i].reach;
        int x = max(reach.x0, s.x);
        stretch part = {x, s.y, min(reach.x1, s.x + s.length) - x};
        if (window_has_row(reach, s.y) && part.length > 0)
            brush_stretch(p, k, &k.brushes[i], axis, part, &values[x - s.x]);
    }

    vector_for (int i = 0; i < s.length; i++)
        values[i] = finish_whole_face(p, values[i], faces.gradients[i]);
    for (int j = 0; j < faces.wall_count; j++) {
        int i = faces.at_walls[j];
        values[i] = finish_face(k.cells, k.cuts, k.bodies, p, axis, s.x + i, s.y, values[i]);
    }
}

// For the rows of a tile that start with a stretch.
NATIVE_PART void force_tile(force_params p, flow_force_args k, stretch first, int end_row) {
    lattice l = p.kick.grid;
    _Alignas(64) float ringed[(flow_force_tile_height + 3) * CURLS_STRIDE];
    float *curls = &ringed[2 * CURLS_STRIDE];
    for (stretch s = {first.x, first.y - 1, first.length}; s.y <= end_row; s.y++) {
        if (p.confinement.x > 0)
            find_curls(p.kick, k, s, &curls[(s.y - first.y) * CURLS_STRIDE]);
    }
    for (int y = first.y; y < end_row; y++, curls += CURLS_STRIDE) {
        if (y < l.rows)
            force_stretch(p, k, 0, stretch_at(first.x, y, face_columns(l, 0)), curls);
        if (first.x < l.columns)
            force_stretch(p, k, 1, stretch_at(first.x, y, face_columns(l, 1)), curls);
    }
}

WIDE_NATIVE(flow_force) {
    for (int y = rows.first_row; y < rows.end_row; y += flow_force_tile_height) {
        int end_row = min(y + flow_force_tile_height, rows.end_row);
        for (int x = 0; x < rows.width; x += STRETCH_LENGTH)
            force_tile(params, k, stretch_at(x, y, rows.width), end_row);
    }
}
