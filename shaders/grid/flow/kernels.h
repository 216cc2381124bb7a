// The kernels that carry the velocity along itself and apply forces to it. Those that work on faces
// run over one more column and row than there are cells.
//
// A share of the last step's pressure gradient is applied before advection and the rest after it,
// and the projection then finds only the change in pressure. A share near a half makes the
// splitting nearly second order; with none, it would drain the energy of a flow that turns.
// Buoyancy is shared out in the same way, so fluid in which the two balance has nothing to carry.
#ifndef SHADERS_GRID_FLOW_KERNELS_H
#define SHADERS_GRID_FLOW_KERNELS_H

#include "shaders/common/kernel.h"
#include "shaders/grid/body.h"
#include "shaders/grid/brush.h"
#include "shaders/grid/carrier.h"
#include "shaders/grid/cut.h"
#include "shaders/grid/flow/path.h"

STRUCT(kick_params) {
    lattice grid;
    lattice dye;
    vec2 metric;       // What a unit of pressure across a face does to its velocity.
    float early_share; // Of the pressure gradient.
    float lift;        // The velocity that a unit of ink gains.
    int has_solids;
};

STRUCT(force_params) {
    kick_params kick;
    vec2 cell_size;
    vec2 confinement; // Epsilon times the step's length and h, in cells along each axis.
    float keep;       // What decay leaves.
    int brush_count;
    int gives_flux; // Else it gives the fluid's own velocity, for viscosity to work on.
};

// The fluid's own velocity, after the early share of the pressure gradient. It also turns the
// flux of the step before into an estimate for the middle of this one, which paths are traced in.
// It mirrors the ghosts of both.
#define flow_kick_BUFFERS(IN, OUT)                                                                 \
    IN(0, float, velocity)                                                                         \
    IN(1, float, pressure)                                                                         \
    IN(2, uint, cells)                                                                             \
    IN(3, uint, cuts)                                                                              \
    IN(4, body, bodies)                                                                            \
    IN(5, vec4, dye) OUT(6, float, kicked) OUT(7, float, earlier)
KERNEL(flow_kick, kick_params, 32, 8)

// MacCormack's first step, which is semi-Lagrangian. It mirrors the ghosts too.
#define flow_predict_BUFFERS(IN, OUT)                                                              \
    IN(0, float, velocity)                                                                         \
    IN(1, float, kicked)                                                                           \
    IN(2, uint, cells)                                                                             \
    IN(3, uint, cuts) IN(4, body, bodies) OUT(5, float, predicted) OUT(6, packed_path, paths)
KERNEL(flow_predict, carrier, 32, 4)

// Its second step, which takes away the first one's error (Selle and others 2008). Each
// face's result replaces its path.
#define flow_correct_BUFFERS(IN, OUT)                                                              \
    IN(0, float, velocity)                                                                         \
    IN(1, float, kicked)                                                                           \
    IN(2, uint, cells) IN(3, float, predicted) OUT(4, path_then_float, advected)
KERNEL(flow_correct, carrier, 32, 4)

// Confinement, buoyancy, decay, strokes, emitters, and the rest of the pressure gradient, on the
// advected `velocity`.
#define flow_force_BUFFERS(IN, OUT)                                                                \
    IN(0, float, velocity)                                                                         \
    IN(1, float, pressure)                                                                         \
    IN(2, vec4, dye)                                                                               \
    IN(3, uint, cells)                                                                             \
    IN(4, uint, cuts)                                                                              \
    IN(5, body, bodies)                                                                            \
    IN(6, brush, brushes) IN(7, float, pool) OUT(8, float, forced)
KERNEL(flow_force, force_params, 32, 16)

// A large change was a stroke or a wall's jump, and will not go on.
FORMULA float extrapolated(float now, float before) {
    return now + clamp(0.5f * (now - before), -0.25f, 0.25f);
}

#endif
