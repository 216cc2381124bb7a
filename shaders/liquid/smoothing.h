// The smoothing kernels of Müller, Charypar and Gross (2003), without their factors. Each takes a
// squared distance, and is zero from REACH on.
#ifndef SHADERS_LIQUID_SMOOTHING_H
#define SHADERS_LIQUID_SMOOTHING_H

#include "shaders/liquid/substep.h"

FORMULA float poly6(float squared) {
    float room = max(REACH * REACH - squared, 0.0f);
    return room * room * room;
}

FORMULA float excess_of(float density) {
    return max(density - 1.0f, 0.0f);
}

// The equation of state is linear, and never pulls. Its second term is a bulk viscosity, which
// silences sound and leaves a flow that keeps its volume alone.
FORMULA float pressure_term(substep now, float density, float earlier_excess) {
    float excess = excess_of(density);
    float felt = max(excess + now.damping * (excess - earlier_excess), 0.0f);
    return now.stiffness * now.gradient_scale * felt / ((1.0f + excess) * (1.0f + excess));
}

// A neighbour accelerates a particle by `push` times the way from it, and `drag` times its relative
// velocity.
STRUCT(coupling) {
    float push;
    float drag;
};

// The Spiky kernel's slope is the square of `room`, and the viscosity kernel's Laplacian is `room`.
// `terms` is the sum of the pair's pressure terms. Within a spacing there is a least push, or the
// particles of the surface, which have no pressure, would huddle and lose volume.
FORMULA coupling pair_coupling(float squared, float weight, float terms, float viscosity,
                               float repulsion) {
    float inverse = inverse_sqrt(squared + 1e-12f);
    float room = max(REACH - squared * inverse, 0.0f);
    coupling c;
    c.push = max(room * room * terms, (room - 1.0f) * repulsion) * (inverse * weight);
    c.drag = room * (weight * viscosity);
    return c;
}

// A wall mirrors the pressure of the particle that meets it (Akinci and others 2012).
FORMULA coupling wall_coupling(substep now, float squared, float weight, float own_term) {
    return pair_coupling(squared, weight, now.mirror * own_term, now.wall_viscosity, 0.0f);
}

FORMULA vec4 coupled(coupling c, vec4 apart, vec4 own_velocity, vec4 other_velocity) {
    return apart * c.push + (other_velocity - own_velocity) * c.drag;
}

// The sum of Poly6 over the particles of one table. A macro, because GLSL must name the buffers.
#define ADD_CROWD(sum, grid, at, starts, positions)                                                \
    for (int run = 0; run < runs_near(grid); run++) {                                              \
        span near = cells_near(grid, at, at, run);                                                 \
        for (int j = starts[near.first]; j < starts[near.end]; j++) {                              \
            vec4 neighbour = positions[j];                                                         \
            sum += neighbour[3] * poly6(dot3(at - neighbour, at - neighbour));                     \
        }                                                                                          \
    }

#endif
