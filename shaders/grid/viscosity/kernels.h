// The kernels of viscosity: one backward Euler step of du/dt = nu laplacian u, which is stable at
// any value. Jacobi sweeps solve it, with Chebyshev's acceleration. They start from the last step's
// velocity, so a steady flow is exact however few of them there are.
//
// The unknowns are the open faces whose middles are in fluid. The others hold zero during the
// sweeps, and what they do to their neighbours is in those neighbours' own terms.
#ifndef SHADERS_GRID_VISCOSITY_KERNELS_H
#define SHADERS_GRID_VISCOSITY_KERNELS_H

#include "shaders/common/kernel.h"
#include "shaders/grid/body.h"
#include "shaders/grid/cut.h"

STRUCT(viscous_params) {
    lattice grid;
    vec2 rate; // The viscosity, in squared cells a step along each axis.
    // For a sweep: how far it goes past Jacobi's value, and then past the last iterate but one.
    float stretch;
    float momentum;
};

// `known` starts as the forced velocity, and each unknown gains what the walls beside it add. It
// also finds the inverse of each one's diagonal. It runs over the ghosts too, which it clears in
// both guesses.
#define viscosity_prepare_BUFFERS(IN, OUT)                                                         \
    IN(0, float, velocity)                                                                         \
    IN(1, uint, cells)                                                                             \
    IN(2, uint, cuts)                                                                              \
    IN(3, body, bodies)                                                                            \
    OUT(4, float, known) OUT(5, float, inverses) OUT(6, float, guess) OUT(7, float, older)
KERNEL(viscosity_prepare, viscous_params, 32, 8)

// Replaces the older guess with the next.
#define viscosity_sweep_BUFFERS(IN, OUT)                                                           \
    IN(0, float, known) IN(1, float, inverses) IN(2, float, guess) OUT(3, float, older)
KERNEL(viscosity_sweep, viscous_params, 32, 8)

// Replaces `known` with the flux through every face.
#define viscosity_finish_BUFFERS(IN, OUT)                                                          \
    IN(0, float, guess)                                                                            \
    IN(1, uint, cells) IN(2, uint, cuts) IN(3, body, bodies) OUT(4, float, known)
KERNEL(viscosity_finish, viscous_params, 32, 8)

#endif
