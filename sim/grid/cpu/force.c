// Native bodies of flow_curl and flow_force, in shaders/grid/flow/kernels.h.

#include "shaders/grid/flow/kernels.h"

#include "shaders/grid/flow/curl.h"
#include "shaders/grid/flow/force.h"
#include "sim/compute/native.h"

NATIVE(flow_curl) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        float *row = &k.curl[lattice_index(params.grid, 0, y)];
        vector_for (int x = 0; x < rows.width; x++)
            row[x] = curl_at(k.velocity, k.cells, params, x, y);
    }
}

NATIVE_PART void brush_row(force_params p, brush b, int mode, int axis, int y, float *row) {
    int end_x = min(b.reach.x1, face_columns(p.grid, axis));
    vector_for (int x = b.reach.x0; x < end_x; x++)
        row[x] = brush_velocity(b, mode, face_in_metres(p, axis, x, y), axis, row[x]);
}

NATIVE_PART void force_row(force_params p, flow_force_args k, int axis, int y) {
    int width = face_columns(p.grid, axis);
    const float *advected = &k.advected[face_index(p.grid, axis, 0, y)];
    float *row = &k.velocity[face_index(p.grid, axis, 0, y)];
    if (p.confinement > 0) {
        vector_for (int x = 0; x < width; x++)
            row[x] = (advected[x] + confinement_at(k.curl, p, axis, x, y)) * p.keep;
    } else {
        vector_for (int x = 0; x < width; x++)
            row[x] = advected[x] * p.keep;
    }

    for (int i = 0; i < p.brush_count; i++) {
        if (!window_has_row(k.brushes[i].reach, y))
            continue;
        brush b = k.brushes[i];
        if (b.mode == BRUSH_DAB)
            brush_row(p, b, BRUSH_DAB, axis, y, row);
        else if (b.mode == BRUSH_LINE)
            brush_row(p, b, BRUSH_LINE, axis, y, row);
        else
            brush_row(p, b, BRUSH_HOLD, axis, y, row);
    }

    vector_for (int x = 0; x < width; x++)
        row[x] = finish_face(k.cells, p.grid, axis, x, y, row[x]);
}

NATIVE(flow_force) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        if (y < params.grid.rows)
            force_row(params, k, 0, y);
        force_row(params, k, 1, y);
    }
}
