// An object of a liquid's scene as kernels see it: a shape, where it is, and how it moves.
#ifndef SHADERS_LIQUID_PART_H
#define SHADERS_LIQUID_PART_H

#include "shaders/common/fixed.h"
#include "shaders/particles/form.h"

// How far behind its surface a solid's particles lie, which makes it displace its own volume.
FORMULA float wall_depth(bool is_flat) {
    return is_flat ? 0.7f : 0.74f;
}

STRUCT(part) {
    form shape;
    vec4 center; // Its fourth number is how far the shape reaches.
    vec4 turn;
    vec4 velocity;
    vec4 spin;
    vec4 jet; // The velocity that an emitter gives, and then 1 if it is open.
    // The sums over this tick of a solid's loads.
    vec4 force;
    vec4 torque;
    float rate;         // The chance that a drain takes a particle in a substep.
    float contact_mass; // Of a body: what its contacts are as stiff as. Zero for the others.
    float has_appeared; // 1 if it was put or has jumped since the last tick.
    float seepage;      // Of a body: a factor on the pressure under it.
};

FORMULA vec4 part_velocity(part p, vec4 at) {
    return p.velocity + cross3(p.spin, at - p.center);
}

// A solid's loads begin with eight sums: the force and then the torque about its centre, each times
// the substep squared, and each followed by the least inertia that is stable under it. The last two
// are a body's rim: see solids/seepage.h.
#define LOAD_RIM 8
#define LOAD_SIZE 10

#endif
