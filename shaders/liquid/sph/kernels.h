// The kernels of weakly compressible SPH, stepped by the symplectic Euler method.
#ifndef SHADERS_LIQUID_SPH_KERNELS_H
#define SHADERS_LIQUID_SPH_KERNELS_H

#include "shaders/common/kernel.h"
#include "shaders/liquid/part.h"
#include "shaders/liquid/smoothing.h"
#include "shaders/particles/dab.h"

// Strokes let go of liquid that they have pressed this far above rest, so that none can crush it.
#define STALLING_EXCESS 0.3f

FORMULA float dab_grip(float excess) {
    return clamp(2.0f - 2.0f * excess / STALLING_EXCESS, 0.0f, 1.0f);
}

// Each particle's density, and the walls' share of it; and its pressure term.
#define sph_density_BUFFERS(IN, OUT)                                                               \
    IN(0, int, census)                                                                             \
    IN(1, int, starts)                                                                             \
    IN(2, vec4, positions)                                                                         \
    IN(3, int, wall_starts)                                                                        \
    IN(4, vec4, wall_positions) OUT(5, vec2, densities) OUT(6, vec4, velocities)
COSTLY_KERNEL(sph_density, substep, 128, 1, 16)

// Its velocity after pressure, viscosity and gravity.
#define sph_force_BUFFERS(IN, OUT)                                                                 \
    IN(0, int, census)                                                                             \
    IN(1, int, starts)                                                                             \
    IN(2, vec4, positions)                                                                         \
    IN(3, vec4, velocities)                                                                        \
    IN(4, vec2, densities)                                                                         \
    IN(5, int, wall_starts)                                                                        \
    IN(6, vec4, wall_positions) IN(7, vec4, wall_velocities) OUT(8, vec4, new_velocities)
COSTLY_KERNEL(sph_force, substep, 128, 1, 32)

// Adds `amount` of each of some strokes.
#define sph_stir_BUFFERS(IN, OUT)                                                                  \
    IN(0, int, census) IN(1, vec4, positions) IN(2, dab, dabs) OUT(3, vec4, velocities)
KERNEL(sph_stir, portion, 128, 1)

// Moves it, out of every solid and within the tank. It marks one that a drain takes.
#define sph_move_BUFFERS(IN, OUT)                                                                  \
    IN(0, int, census)                                                                             \
    IN(1, vec2, densities)                                                                         \
    IN(2, float, ids)                                                                              \
    IN(3, part, parts)                                                                             \
    IN(4, float, pool)                                                                             \
    OUT(5, vec4, positions) OUT(6, vec4, velocities) OUT(7, fixed_sum, loads) OUT(8, int, marks)
COSTLY_KERNEL(sph_move, substep, 128, 1, 2)

#endif
