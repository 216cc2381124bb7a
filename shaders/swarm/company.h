// What a boid sees of its neighbours. Each counts for less towards the edge of sight, so that
// nothing jumps as it comes into view. Lengths are in radii.
#ifndef SHADERS_SWARM_COMPANY_H
#define SHADERS_SWARM_COMPANY_H

#include "shaders/swarm/setting.h"

// Boids part within this.
#define PERSONAL_SPACE 0.5f

STRUCT(company) {
    vec4 velocity; // The weighted sum; and then the sum of the weights.
    vec4 offset;   // The weighted sum; and then how many there are.
    vec4 parting;
};

STRUCT(regard) {
    float weight;
    float count;
    float parting; // Times the way from the neighbour.
};

// For a neighbour that stands for `many`.
FORMULA regard regard_for(float squared_distance, float many) {
    float nearness =
        max(1.0f - squared_distance * (1.0f / (PERSONAL_SPACE * PERSONAL_SPACE)), 0.0f);
    regard r;
    r.weight = many * max(1.0f - squared_distance, 0.0f);
    r.count = squared_distance < 1.0f ? many : 0.0f;
    r.parting = many * nearness * nearness * inverse_sqrt(squared_distance + 1e-4f);
    return r;
}

// From a run that is too long it takes every `stride`th boid, which stands for that many. Strides
// are powers of two and a row of boids has one phase, so those that lie together share their reads.
STRUCT(glance) {
    int first;
    int end;
    int stride;
};

FORMULA int phase_of_glances(swarm_step now, int item) {
    return to_int(scrambled(now.seed + to_uint(item / ITEMS_PER_ROW)) >> 2);
}

FORMULA glance glance_over(int first, int end, int most, int phase) {
    glance g;
    g.stride = 1;
    while (end - first > most * g.stride)
        g.stride *= 2;
    g.first = first + ((phase - first) & (g.stride - 1));
    g.end = end;
    return g;
}

#endif
