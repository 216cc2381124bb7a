// Native bodies of flow_predict and flow_correct, in shaders/grid/flow/kernels.h.

#include "shaders/grid/flow/kernels.h"

#include "shaders/grid/flow/cut_face.h"
#include "shaders/grid/flow/maccormack.h"
#include "sim/compute/native.h"
#include "sim/grid/cpu/stretch.h"

NATIVE_PART void trace_faces(carrier c, flow_predict_args k, int axis, stretch s,
                             float *departure_x, float *departure_y) {
    int is_near_solid[STRETCH_LENGTH];
    vector_for (int i = 0; i < s.length; i++) {
        int clearance = face_clearance(k.cells, c.grid, axis, s.x + i, s.y);
        vec2 p = face_position(axis, s.x + i, s.y);
        vec2 start = velocity_at_face(k.velocity, c.grid, axis, s.x + i, s.y);
        vec2 departure = trace_freely(k.velocity, c, p, start);
        departure_x[i] = departure.x;
        departure_y[i] = departure.y;
        is_near_solid[i] =
            (clearance > 0) & !is_clear_within(c, clearance, trace_reach(p, start, departure));
    }

    for (int i = 0; i < s.length && c.has_solids > 0; i++) {
        if (!is_near_solid[i])
            continue;
        vec2 start = velocity_at_face(k.velocity, c.grid, axis, s.x + i, s.y);
        vec2 departure =
            trace_carefully(k.velocity, k.cells, c, face_position(axis, s.x + i, s.y), start);
        departure_x[i] = departure.x;
        departure_y[i] = departure.y;
    }
}

NATIVE_PART void predict_stretch(carrier c, flow_predict_args k, int axis, stretch s) {
    lattice l = c.grid;
    float *departure_x = &k.paths[path_index(l, axis, 0, s.x, s.y)];
    float *departure_y = &k.paths[path_index(l, axis, 1, s.x, s.y)];
    trace_faces(c, k, axis, s, departure_x, departure_y);

    int first = face_index(l, axis, s.x, s.y);
    vector_for (int i = 0; i < s.length; i++) {
        float is_traced = face_clearance(k.cells, l, axis, s.x + i, s.y) > 0;
        float traced = predict_face(k.kicked, c, axis, vec2(departure_x[i], departure_y[i]));
        k.predicted[first + i] = is_traced * traced + (1 - is_traced) * k.kicked[first + i];
    }

    for (int x = s.x; x < s.x + s.length && c.has_solids > 0; x++) {
        if (face_clearance(k.cells, l, axis, x, s.y) > 0 ||
            !cut_is_open(k.cuts[lattice_index(l, x, s.y)], axis))
            continue;
        vec2 start = velocity_at_face(k.velocity, l, axis, x, s.y);
        k.predicted[face_index(l, axis, x, s.y)] =
            predict_cut_face(k.kicked, k.cells, k.cuts, k.bodies, l, axis, x, s.y, start);
    }
}

NATIVE(flow_predict) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x += STRETCH_LENGTH) {
            if (y < params.grid.rows)
                predict_stretch(params, k, 0, stretch_at(x, y, rows.width));
            predict_stretch(params, k, 1, stretch_at(x, y, rows.width - 1));
        }
    }
}

NATIVE_PART void trace_faces_ahead(carrier c, flow_correct_args k, int axis, stretch s,
                                   float *arrival_x, float *arrival_y) {
    const float *departure_x = &k.paths[path_index(c.grid, axis, 0, s.x, s.y)];
    const float *departure_y = &k.paths[path_index(c.grid, axis, 1, s.x, s.y)];
    int is_near_solid[STRETCH_LENGTH];
    vector_for (int i = 0; i < s.length; i++) {
        int clearance = face_clearance(k.cells, c.grid, axis, s.x + i, s.y);
        vec2 start = velocity_at_face(k.velocity, c.grid, axis, s.x + i, s.y);
        vec2 arrival = trace_ahead(vec2(departure_x[i], departure_y[i]), start);
        float reach = longest_side(moved(arrival, face_position(axis, s.x + i, s.y), -1));
        arrival_x[i] = arrival.x;
        arrival_y[i] = arrival.y;
        is_near_solid[i] = (clearance > 0) & !is_clear_within(c, clearance, reach);
    }

    for (int i = 0; i < s.length && c.has_solids > 0; i++) {
        if (!is_near_solid[i])
            continue;
        vec2 arrival = walk(k.cells, c.grid, face_position(axis, s.x + i, s.y),
                            vec2(arrival_x[i], arrival_y[i]));
        arrival_x[i] = arrival.x;
        arrival_y[i] = arrival.y;
    }
}

NATIVE_PART void correct_stretch(carrier c, flow_correct_args k, int axis, stretch s) {
    float arrival_x[STRETCH_LENGTH];
    float arrival_y[STRETCH_LENGTH];
    trace_faces_ahead(c, k, axis, s, arrival_x, arrival_y);

    const float *departure_x = &k.paths[path_index(c.grid, axis, 0, s.x, s.y)];
    const float *departure_y = &k.paths[path_index(c.grid, axis, 1, s.x, s.y)];
    int first = face_index(c.grid, axis, s.x, s.y);
    vector_for (int i = 0; i < s.length; i++) {
        float is_traced = face_clearance(k.cells, c.grid, axis, s.x + i, s.y) > 0;
        vec2 departure = vec2(departure_x[i], departure_y[i]);
        vec2 arrival = vec2(arrival_x[i], arrival_y[i]);
        float returned = face_sample(k.predicted, c.grid, axis, arrival);
        float prediction = k.predicted[first + i];
        float corrected =
            correct_face(k.kicked, c, axis, first + i, departure, arrival, prediction, returned);
        k.advected[first + i] = is_traced * corrected + (1 - is_traced) * prediction;
    }
}

NATIVE(flow_correct) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x += STRETCH_LENGTH) {
            if (y < params.grid.rows)
                correct_stretch(params, k, 0, stretch_at(x, y, rows.width));
            correct_stretch(params, k, 1, stretch_at(x, y, rows.width - 1));
        }
    }
}
