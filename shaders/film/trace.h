// Where a node of the flow was at the last frame. Reads `velocities`.
#ifndef SHADERS_FILM_TRACE_H
#define SHADERS_FILM_TRACE_H

#include "shaders/film/element.h"

// Bilinear among the nodes.
FORMULA vec4 velocities_at(READS(vec4, velocities), sheet plan, float x, float y) {
    taps t = taps_at(x, y, plan.width, plan.height);
    return BILINEAR(velocities, t.y * plan.width + t.x, plan.width, t);
}

// `age` is 0 now, and 1 at the last frame.
FORMULA vec2 velocity_then(vec4 both, float age) {
    return vec2(mix(both[0], both[2], age), mix(both[1], both[3], age));
}

// Kutta's third-order rule, backwards. It gives pixels.
FORMULA vec2 way_come(READS(vec4, velocities), trace_params p, int x, int y) {
    float back = -p.seconds / to_float(1 << p.plan.pitch);
    vec2 first = velocity_then(velocities[y * p.plan.width + x], 0.0f);
    vec2 second =
        velocity_then(velocities_at(PASS(velocities), p.plan, to_float(x) + 0.5f * back * first.x,
                                    to_float(y) + 0.5f * back * first.y),
                      0.5f);
    vec2 third = velocity_then(velocities_at(PASS(velocities), p.plan,
                                             to_float(x) + back * (2.0f * second.x - first.x),
                                             to_float(y) + back * (2.0f * second.y - first.y)),
                               1.0f);
    return vec2((first.x + 4.0f * second.x + third.x) * (p.seconds / 6.0f),
                (first.y + 4.0f * second.y + third.y) * (p.seconds / 6.0f));
}

#endif
