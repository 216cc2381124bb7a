// Native bodies of flow_predict and flow_correct, in shaders/grid/flow/kernels.h.

#include "shaders/grid/flow/kernels.h"

#include "shaders/grid/flow/cut_face.h"
#include "shaders/grid/flow/maccormack.h"
#include "sim/compute/native.h"
#include "sim/grid/cpu/stretch.h"

NATIVE_PART void trace_faces(const float *velocity, const uint *cells, carrier c, int axis,
                             stretch *s) {
    int y = s->y;
    int first_x = s->first_x;
    int length = s->length;
    vector_for (int i = 0; i < length; i++) {
        int clearance = face_clearance(cells, c.grid, axis, first_x + i, y);
        vec2 p = face_position(axis, first_x + i, y);
        vec2 start = velocity_at_face(velocity, c.grid, axis, first_x + i, y);
        vec2 departure = trace_freely(velocity, c, p, start);
        s->start_x[i] = start.x;
        s->start_y[i] = start.y;
        s->departure_x[i] = departure.x;
        s->departure_y[i] = departure.y;
        s->is_near_solid[i] = (clearance > 0) & !is_trace_free(c, clearance, p, start, departure);
    }

    for (int i = 0; i < length && c.has_solids > 0; i++) {
        if (!s->is_near_solid[i])
            continue;
        vec2 start = vec2(s->start_x[i], s->start_y[i]);
        vec2 p = face_position(axis, first_x + i, y);
        vec2 departure = trace_carefully(velocity, cells, c, p, start);
        s->departure_x[i] = departure.x;
        s->departure_y[i] = departure.y;
    }
}

NATIVE_PART void predict_row(carrier c, flow_predict_args k, int axis, int y) {
    stretch s;
    for (int first_x = 0; first_x < face_columns(c.grid, axis); first_x += STRETCH_LENGTH) {
        stretch_place(&s, first_x, y, face_columns(c.grid, axis));
        trace_faces(k.velocity, k.cells, c, axis, &s);

        int first = face_index(c.grid, axis, first_x, y);
        int length = s.length;
        vector_for (int i = 0; i < length; i++) {
            float is_traced = face_clearance(k.cells, c.grid, axis, first_x + i, y) > 0;
            float traced =
                predict_face(k.kicked, c, axis, vec2(s.departure_x[i], s.departure_y[i]));
            k.predicted[first + i] = is_traced * traced + (1 - is_traced) * k.kicked[first + i];
        }

        for (int x = first_x; x < first_x + length && c.has_solids > 0; x++) {
            if (face_clearance(k.cells, c.grid, axis, x, y) > 0 ||
                !cut_is_open(k.cuts[lattice_index(c.grid, x, y)], axis))
                continue;
            vec2 start = vec2(s.start_x[x - first_x], s.start_y[x - first_x]);
            k.predicted[face_index(c.grid, axis, x, y)] =
                predict_cut_face(k.kicked, k.cells, k.bodies, c.grid, axis, x, y, start);
        }
    }
}

NATIVE(flow_predict) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        if (y < params.grid.rows)
            predict_row(params, k, 0, y);
        predict_row(params, k, 1, y);
    }
}

NATIVE_PART void trace_faces_ahead(const uint *cells, carrier c, int axis, const stretch *s,
                                   float *arrival_x, float *arrival_y) {
    int length = s->length;
    vector_for (int i = 0; i < length; i++) {
        vec2 arrival = trace_ahead(vec2(s->departure_x[i], s->departure_y[i]),
                                   vec2(s->start_x[i], s->start_y[i]));
        arrival_x[i] = arrival.x;
        arrival_y[i] = arrival.y;
    }

    for (int i = 0; i < length && c.has_solids > 0; i++) {
        if (!s->is_near_solid[i])
            continue;
        vec2 p = face_position(axis, s->first_x + i, s->y);
        vec2 arrival = walk(cells, c.grid, p, vec2(arrival_x[i], arrival_y[i]));
        arrival_x[i] = arrival.x;
        arrival_y[i] = arrival.y;
    }
}

NATIVE_PART void correct_row(carrier c, flow_correct_args k, int axis, int y) {
    stretch s;
    float arrival_x[STRETCH_LENGTH];
    float arrival_y[STRETCH_LENGTH];
    for (int first_x = 0; first_x < face_columns(c.grid, axis); first_x += STRETCH_LENGTH) {
        stretch_place(&s, first_x, y, face_columns(c.grid, axis));
        trace_faces(k.velocity, k.cells, c, axis, &s);
        trace_faces_ahead(k.cells, c, axis, &s, arrival_x, arrival_y);

        int first = face_index(c.grid, axis, first_x, y);
        int length = s.length;
        vector_for (int i = 0; i < length; i++) {
            float is_traced = face_clearance(k.cells, c.grid, axis, first_x + i, y) > 0;
            vec2 departure = vec2(s.departure_x[i], s.departure_y[i]);
            vec2 arrival = vec2(arrival_x[i], arrival_y[i]);
            float returned = face_sample(k.predicted, c.grid, axis, arrival);
            float prediction = k.predicted[first + i];
            float corrected = correct_face(k.kicked, c, axis, first + i, departure, arrival,
                                           prediction, returned);
            k.advected[first + i] = is_traced * corrected + (1 - is_traced) * prediction;
        }
    }
}

NATIVE(flow_correct) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        if (y < params.grid.rows)
            correct_row(params, k, 0, y);
        correct_row(params, k, 1, y);
    }
}
