// The kernels that carry the velocity along itself and apply forces to it. Those that work on faces
// run over one more column and row than there are cells.
#ifndef SHADERS_GRID_FLOW_KERNELS_H
#define SHADERS_GRID_FLOW_KERNELS_H

#include "shaders/common/cell.h"
#include "shaders/common/kernel.h"
#include "shaders/grid/brush.h"
#include "shaders/grid/carrier.h"
#include "shaders/grid/faces.h"

// In cells a tick. It keeps every sum finite, whatever is fed in.
#define MAX_FACE_SPEED 16384.0f

STRUCT(curl_params) {
    lattice grid;
    float aspect; // A cell's width over its height.
};

STRUCT(force_params) {
    lattice grid;
    vec2 cell_size;
    float aspect;
    float confinement; // Epsilon times the tick's length.
    float keep;        // What decay leaves.
    int brush_count;
};

// MacCormack's first step, which is semi-Lagrangian.
#define flow_predict_BUFFERS(IN, OUT)                                                              \
    IN(0, float, velocity) IN(1, uint, cells) OUT(2, float, predicted)
KERNEL(flow_predict, carrier, 32, 8)

// Its second step, which takes away the first one's error (Selle and others 2008).
#define flow_correct_BUFFERS(IN, OUT)                                                              \
    IN(0, float, velocity) IN(1, uint, cells) IN(2, float, predicted) OUT(3, float, advected)
KERNEL(flow_correct, carrier, 32, 8)

// The vorticity at each cell's centre, in radians a tick.
#define flow_curl_BUFFERS(IN, OUT) IN(0, float, velocity) IN(1, uint, cells) OUT(2, float, curl)
KERNEL(flow_curl, curl_params, 32, 8)

// Vorticity confinement, decay, strokes and emitters. Closed faces come out still.
#define flow_force_BUFFERS(IN, OUT)                                                                \
    IN(0, float, advected)                                                                         \
    IN(1, uint, cells) IN(2, float, curl) IN(3, brush, brushes) OUT(4, float, velocity)
KERNEL(flow_force, force_params, 32, 8)

FORMULA bool is_face(lattice l, int axis, int x, int y) {
    return x < face_columns(l, axis) && y < face_rows(l, axis);
}

#endif
