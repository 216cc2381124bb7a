// Native bodies of flow_predict and flow_correct, in shaders/grid/flow/kernels.h.

#include "shaders/grid/flow/kernels.h"

#include "shaders/grid/flow/cut_face.h"
#include "shaders/grid/flow/maccormack.h"
#include "sim/grid/cpu/tracing.h"

NATIVE_PART void start_paths(const float *velocity, const uint *cells, lattice l, int axis,
                             stretch s, path_list *paths) {
    paths->first = face_position(axis, s.x, s.y);
    paths->count = s.length;
    vector_for (int i = 0; i < s.length; i++) {
        set_point(&paths->starts, i, velocity_at_face(velocity, l, axis, s.x + i, s.y));
        paths->clearances[i] = face_clearance(cells, l, axis, s.x + i, s.y);
    }
}

NATIVE_PART void predict_stretch(carrier c, flow_predict_args k, int axis, stretch s) {
    lattice l = c.grid;
    path_list paths;
    float reaches[STRETCH_LENGTH];
    float found[STRETCH_LENGTH];
    start_paths(k.velocity, k.cells, l, axis, s, &paths);
    fetch_ahead(k.velocity, l, axis, s, FAR_AHEAD);
    fetch_ahead(k.kicked, l, axis, s, FAR_AHEAD);
    fetch_ahead(axis == 0 ? k.cells : k.cuts, l, 0, s, NEAR_AHEAD);
    trace_paths(k.velocity, k.cells, c, &paths, reaches);
    fetch_ahead(k.predicted, l, axis, s, 0);
    fetch_ahead(k.paths, l, axis, s, 0);
    sample_faces(k.kicked, l, axis, c.coarsening, &paths.ends, s.length, found);

    if (c.passing_edges) {
        vector_for (int i = 0; i < s.length; i++)
            found[i] = predict_face(c, axis, point(&paths.ends, i), found[i]);
    }

    int first = face_index(l, axis, s.x, s.y);
    const uint *cuts = &k.cuts[lattice_index(l, s.x, s.y)];
    int marks[STRETCH_LENGTH];
    vector_for (int i = 0; i < s.length; i++) {
        vec2 p = face_position(axis, s.x + i, s.y);
        float traced = found[i];
        float own = k.kicked[first + i];
        k.predicted[first + i] = paths.clearances[i] > 0 ? traced : own;
        k.paths[first + i] = pack_path(p, point(&paths.starts, i), point(&paths.ends, i));
        marks[i] = (paths.clearances[i] == 0) & cut_is_open(cuts[i], axis);
    }

    int listed[STRETCH_LENGTH];
    int cut_count = list_marked(marks, s.length, listed);
    for (int j = 0; j < cut_count; j++) {
        int i = listed[j];
        k.predicted[first + i] = predict_cut_face(k.kicked, k.cells, k.cuts, k.bodies, l, axis,
                                                  s.x + i, s.y, point(&paths.starts, i));
    }
}

NATIVE_PART void predict_row(carrier c, flow_predict_args k, int axis, int y) {
    int width = face_columns(c.grid, axis);
    for (int x = 0; x < width; x += STRETCH_LENGTH)
        predict_stretch(c, k, axis, stretch_at(x, y, width));
    mirror_row(k.bodies, k.predicted, c.grid, axis, y);
}

WIDE_NATIVE(flow_predict) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        if (y < params.grid.rows)
            predict_row(on_own_grid(params), k, 0, y);
        predict_row(on_own_grid(params), k, 1, y);
    }
}

// Leaves the departure points as the paths' ends.
NATIVE_PART void find_arrivals(carrier c, const uint *cells, const packed_path *packed,
                               path_list *paths, points *arrivals) {
    vec2 first = paths->first;
    int count = paths->count;
    int marks[STRETCH_LENGTH];
    vector_for (int i = 0; i < count; i++) {
        vec2 p = path_origin(first, i);
        vec2 departure = unpack_path(p, point(&paths->starts, i), packed[i]);
        vec2 arrival = trace_ahead(departure, point(&paths->starts, i));
        set_point(&paths->ends, i, departure);
        set_point(arrivals, i, arrival);
        marks[i] = is_near_solid(c, paths->clearances[i], longest_side(moved(arrival, p, -1)));
    }

    int listed[STRETCH_LENGTH];
    int near_count = list_marked(marks, count, listed);
    points goals;
    for (int i = 0; i < near_count; i++)
        set_point(&goals, i, point(arrivals, listed[i]));
    walk_paths(cells, c, first, listed, near_count, &goals);
    for (int i = 0; i < near_count; i++)
        set_point(arrivals, listed[i], point(&goals, i));
}

NATIVE_PART void find_bounds(carrier c, const float *kicked, int axis, const path_list *paths,
                             float *least, float *most) {
    tap_list t;
    find_taps(c.grid, axis, c.coarsening, &paths->ends, paths->count, &t);
    for (int i = 0; i < paths->count; i += 4) {
        corners n = gather_corners(kicked, c.grid.stride, &t.lowest[i]);
        store_four(&least[i],
                   min(min(n.lower_left, n.lower_right), min(n.upper_left, n.upper_right)));
        store_four(&most[i],
                   max(max(n.lower_left, n.lower_right), max(n.upper_left, n.upper_right)));
    }
}

// What the second step has found for a stretch of faces.
typedef struct returns {
    points arrivals;
    float found[STRETCH_LENGTH]; // The prediction there.
    float least[STRETCH_LENGTH];
    float most[STRETCH_LENGTH];
} returns;

NATIVE_PART void correct_faces(carrier c, flow_correct_args k, int axis, int first,
                               const path_list *paths, const returns *r) {
    int count = paths->count;
    vector_for (int i = 0; i < count; i++) {
        float prediction = k.predicted[first + i];
        float missed = k.kicked[first + i] - r->found[i];
        float corrected = correct_face(c, axis, point(&paths->ends, i), point(&r->arrivals, i),
                                       prediction, missed, r->least[i], r->most[i]);
        k.advected[first + i] = float_bits(paths->clearances[i] > 0 ? corrected : prediction);
    }
}

NATIVE_PART void correct_stretch(carrier c, flow_correct_args k, int axis, stretch s) {
    int first = face_index(c.grid, axis, s.x, s.y);
    path_list paths;
    returns r;
    start_paths(k.velocity, k.cells, c.grid, axis, s, &paths);
    fetch_ahead(k.predicted, c.grid, axis, s, FAR_AHEAD);
    fetch_ahead(k.kicked, c.grid, axis, s, FAR_AHEAD);
    find_arrivals(c, k.cells, &k.advected[first], &paths, &r.arrivals);
    fetch_ahead(k.velocity, c.grid, axis, s, NEAR_AHEAD);
    fetch_ahead(k.advected, c.grid, axis, s, NEAR_AHEAD);
    fetch_ahead(k.cells, c.grid, 0, s, NEAR_AHEAD);
    sample_faces(k.predicted, c.grid, axis, c.coarsening, &r.arrivals, s.length, r.found);
    find_bounds(c, k.kicked, axis, &paths, r.least, r.most);
    if (c.passing_edges)
        correct_faces(c, k, axis, first, &paths, &r);
    else
        correct_faces(without_passing_edges(c), k, axis, first, &paths, &r);
}

NATIVE_PART void correct_row(carrier c, flow_correct_args k, int axis, int y) {
    int width = face_columns(c.grid, axis);
    for (int x = 0; x < width; x += STRETCH_LENGTH)
        correct_stretch(c, k, axis, stretch_at(x, y, width));
}

WIDE_NATIVE(flow_correct) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        if (y < params.grid.rows)
            correct_row(on_own_grid(params), k, 0, y);
        correct_row(on_own_grid(params), k, 1, y);
    }
}
