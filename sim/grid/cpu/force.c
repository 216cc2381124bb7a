// Native bodies of shaders/grid/flow/kernels.h, but for advection. A
// vectorised loop treats every face of a row as if it were far from any wall, and the few others
// are redone.

#include "shaders/grid/flow/kernels.h"

#include "shaders/grid/flow/curl.h"
#include "shaders/grid/flow/force.h"
#include "shaders/grid/flow/kick.h"
#include "sim/compute/native.h"
#include "sim/grid/cpu/stretch.h"

// The first face of a row, from `x` on, that is not wholly open or is on an edge; or the row's end.
NATIVE_PART int next_wall_face(const uint *cuts, lattice l, int axis, int x, int y) {
    const uint *row = &cuts[lattice_index(l, 0, y)];
    if (x >= l.columns || is_edge_face(l, axis, x, y))
        return x;
    while (x + 4 < l.columns && cut_is_whole(row[x] & row[x + 1] & row[x + 2] & row[x + 3], axis))
        x += 4;
    while (x < l.columns && cut_is_whole(row[x], axis))
        x++;
    return x;
}

// Fills a row with the lift at its faces, unless there is none.
NATIVE_PART bool lift_row(kick_params p, const vec4 *dye, const uint *cells, int axis, int y,
                          float *row) {
    if (axis == 0 || p.lift == 0)
        return false;
    const vec4 *below = &dye[lattice_index(p.dye, 0, dye_row_at(p, to_float(y) - LIFT_UP))];
    const vec4 *above = &dye[lattice_index(p.dye, 0, dye_row_at(p, to_float(y) + LIFT_UP))];
    for (int x = 0; x < p.grid.columns; x++) {
        int left = dye_column_at(p, x, -LIFT_ACROSS);
        int right = dye_column_at(p, x, LIFT_ACROSS);
        vec4 sum = below[left] + below[right] + above[left] + above[right];
        row[x] = 0.25f * p.lift * (sum[0] + sum[1] + sum[2]);
    }
    const uint *row_cells =
        &cells[lattice_index(p.grid, 0, place_within(y, p.grid.rows, p.grid.wraps.y))];
    for (int x = 0; x < p.grid.columns && p.has_solids; x++) {
        if (cell_clearance(row_cells[x]) <= 1)
            row[x] = lift_at(dye, cells, p, axis, x, y);
    }
    return true;
}

NATIVE_PART void kick_row(kick_params p, flow_kick_args k, int axis, int y) {
    int width = face_columns(p.grid, axis);
    const float *velocity = &k.velocity[face_index(p.grid, axis, 0, y)];
    float *row = &k.kicked[face_index(p.grid, axis, 0, y)];
    bool has_lift = lift_row(p, k.dye, k.cells, axis, y, row);
    vector_for (int x = 0; x < width; x++) {
        float gradient = inner_gradient(k.pressure, p, axis, x, y);
        row[x] = bounded_speed(velocity[x] - early_part(p, gradient - (has_lift ? row[x] : 0)));
    }
    float *earlier = &k.earlier[face_index(p.grid, axis, 0, y)];
    vector_for (int x = 0; x < width; x++)
        earlier[x] = extrapolated(velocity[x], earlier[x]);

    for (int x = 0; (x = next_wall_face(k.cuts, p.grid, axis, x, y)) < width; x++)
        row[x] = kick_face(k.velocity, k.pressure, k.cells, k.cuts, k.bodies, p, axis, x, y,
                           lift_at(k.dye, k.cells, p, axis, x, y));
}

NATIVE(flow_kick) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        if (y < params.grid.rows)
            kick_row(params, k, 0, y);
        kick_row(params, k, 1, y);
    }
}

NATIVE(flow_curl) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        float *row = &k.curl[lattice_index(params.grid, 0, y)];
        vector_for (int x = 0; x < rows.width; x++)
            row[x] = confined_curl(k.velocity, k.cells, params, x, y);
    }
}

NATIVE_PART void stroke_stretch(force_params p, const uint *cells, brush b, int mode, int axis,
                                int first_x, int length, int y, float *row) {
    float weights[STRETCH_LENGTH];
    vector_for (int i = 0; i < length; i++)
        weights[i] = stroke_weight(b.outline, mode, face_in_metres(p, axis, first_x + i, y));
    if (p.kick.has_solids) {
        vector_for (int i = 0; i < length; i++)
            weights[i] *= stroke_reaches_face(cells, p, b.outline, axis, first_x + i, y);
    }

    if (b.value[2 + axis] == 0) {
        float added = b.value[axis];
        vector_for (int i = 0; i < length; i++)
            row[first_x + i] += weights[i] * added;
    } else {
        vector_for (int i = 0; i < length; i++)
            row[first_x + i] +=
                weights[i] * stroke_velocity(b, face_in_metres(p, axis, first_x + i, y), axis);
    }
}

NATIVE_PART void brush_row(force_params p, flow_force_args k, brush b, int axis, int y,
                           float *row) {
    int end_x = min(b.reach.x1, face_columns(p.kick.grid, axis));
    for (int x = b.reach.x0; x < end_x && b.mode == BRUSH_HOLD; x++) {
        if (figure_contains(k.pool, b.outline, face_in_metres(p, axis, x, y)))
            row[x] = b.value[axis];
    }
    for (int x = b.reach.x0; x < end_x && is_stroke(b.mode); x += STRETCH_LENGTH) {
        int length = min(end_x - x, STRETCH_LENGTH);
        if (b.mode == BRUSH_DAB)
            stroke_stretch(p, k.cells, b, BRUSH_DAB, axis, x, length, y, row);
        else
            stroke_stretch(p, k.cells, b, BRUSH_LINE, axis, x, length, y, row);
    }
}

NATIVE_PART void add_body_forces(force_params p, flow_force_args k, int axis, int y, float *row) {
    lattice l = p.kick.grid;
    int width = face_columns(l, axis);
    const float *advected = &k.advected[face_index(l, axis, 0, y)];
    bool has_lift = lift_row(p.kick, k.dye, k.cells, axis, y, row);
    vector_for (int x = 0; x < width; x++) {
        float lift = has_lift ? row[x] : 0;
        float gradient = inner_gradient(k.pressure, p.kick, axis, x, y);
        row[x] = advected[x] + lift + early_part(p.kick, gradient - lift);
    }
    for (int x = 0; x < width && is_edge_face(l, axis, x, y); x += axis == 0 ? l.columns : 1) {
        float lift = lift_at(k.dye, k.cells, p.kick, axis, x, y);
        float gradient = pressure_gradient(k.pressure, p.kick, axis, x, y);
        row[x] = advected[x] + lift + early_part(p.kick, gradient - lift);
    }

    if (p.confinement > 0) {
        vector_for (int x = 0; x < width; x++)
            row[x] += confinement_at(k.curl, p, axis, x, y);
    }
    vector_for (int x = 0; x < width; x++)
        row[x] *= p.keep;
}

NATIVE_PART void force_row(force_params p, flow_force_args k, int axis, int y) {
    lattice l = p.kick.grid;
    int width = face_columns(l, axis);
    float *row = &k.forced[face_index(l, axis, 0, y)];
    add_body_forces(p, k, axis, y, row);
    for (int i = 0; i < p.brush_count; i++) {
        if (window_has_row(k.brushes[i].reach, y))
            brush_row(p, k, k.brushes[i], axis, y, row);
    }

    float limit = p.gives_flux ? MAX_FACE_SPEED : INFINITY;
    for (int first_x = 0; first_x < width;) {
        int wall_x = min(next_wall_face(k.cuts, l, axis, first_x, y), width);
        vector_for (int x = first_x; x < wall_x; x++) {
            float value = bounded_speed(row[x]) - inner_gradient(k.pressure, p.kick, axis, x, y);
            row[x] = clamp(value, -limit, limit);
        }
        if (wall_x < width)
            row[wall_x] =
                finish_face(k.pressure, k.cells, k.cuts, k.bodies, p, axis, wall_x, y, row[wall_x]);
        first_x = wall_x + 1;
    }
}

NATIVE(flow_force) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        if (y < params.kick.grid.rows)
            force_row(params, k, 0, y);
        force_row(params, k, 1, y);
    }
}
