// The kernels of a liquid's dye, which run once a tick. Dye is kept by id, so that no sort has to
// move it. Its fourth number is the particle's count of neighbours.
#ifndef SHADERS_LIQUID_TINT_KERNELS_H
#define SHADERS_LIQUID_TINT_KERNELS_H

#include "shaders/common/kernel.h"
#include "shaders/liquid/smoothing.h"
#include "shaders/particles/dab.h"

// With more, a crushed particle could give away more dye than it has.
#define MAX_EXCHANGE 0.25f
// On a lattice some particles are exactly REACH apart, and they are no neighbours.
#define NEIGHBOURLY (0.99f * REACH * REACH)

STRUCT(mixing) {
    cell_grid grid;
    float density_scale;
    float at_rest;  // How much neighbours exchange.
    float by_speed; // How much more for the speed between them, as eddies too small to see would.
    float unused;
};

// Copies `amount` of the dye into the particles' order, and adds some strokes.
#define tint_gather_BUFFERS(IN, OUT)                                                               \
    IN(0, int, census)                                                                             \
    IN(1, vec4, positions) IN(2, float, ids) IN(3, vec4, dye) IN(4, dab, dabs) OUT(5, vec4, sorted)
KERNEL(tint_gather, portion, 128, 1)

// Lets neighbours exchange it, which keeps its total, and counts them.
#define tint_mix_BUFFERS(IN, OUT)                                                                  \
    IN(0, int, census)                                                                             \
    IN(1, int, starts)                                                                             \
    IN(2, vec4, positions)                                                                         \
    IN(3, vec4, velocities) IN(4, float, ids) IN(5, vec4, sorted) OUT(6, vec4, dye)
COSTLY_KERNEL(tint_mix, mixing, 128, 1, 32)

// The share of their difference that passes between two particles.
FORMULA float exchange_between(mixing m, float squared_distance, float squared_speed) {
    float amount = min(m.at_rest + m.by_speed * sqrtf(squared_speed), MAX_EXCHANGE);
    return amount * m.density_scale * poly6(squared_distance);
}

#endif
