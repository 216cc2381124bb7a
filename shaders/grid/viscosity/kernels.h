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

// The terms are four planes: for each axis a face's Jacobi value with no neighbours, and then for
// each the inverse of its diagonal. It runs over the ghosts too, which it clears in both guesses.
#define viscosity_prepare_BUFFERS(IN, OUT)                                                         \
    IN(0, float, forced)                                                                           \
    IN(1, float, velocity)                                                                         \
    IN(2, uint, cells)                                                                             \
    IN(3, uint, cuts)                                                                              \
    IN(4, body, bodies) OUT(5, float, terms) OUT(6, float, guess) OUT(7, float, older)
KERNEL(viscosity_prepare, viscous_params, 32, 8)

// Replaces the older guess with the next.
#define viscosity_sweep_BUFFERS(IN, OUT)                                                           \
    IN(0, float, terms) IN(1, float, guess) OUT(2, float, older)
KERNEL(viscosity_sweep, viscous_params, 32, 8)

// Gives the flux through every face.
#define viscosity_finish_BUFFERS(IN, OUT)                                                          \
    IN(0, float, forced)                                                                           \
    IN(1, float, guess)                                                                            \
    IN(2, uint, cells) IN(3, uint, cuts) IN(4, body, bodies) OUT(5, float, velocity)
KERNEL(viscosity_finish, viscous_params, 32, 8)

FORMULA int inverse_index(lattice l, int axis, int x, int y) {
    return face_index(l, 2 + axis, x, y);
}

#endif
