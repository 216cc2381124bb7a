// What a swarm's kernels are told of its world. Lengths are grains: see `swarm_grain`.
//
// An individual is two vec4: its position and then its age, and its velocity and then its phase.
#ifndef SHADERS_SWARM_SETTING_H
#define SHADERS_SWARM_SETTING_H

#include "shaders/common/random.h"
#include "shaders/particles/form.h"
#include "shaders/sort/cells.h"

// An individual takes at most this many of a step's dabs. The rows of the swarm share out any more.
#define MOST_DABS 32
#define NO_REFUGE 0u

// An attractor.
STRUCT(lure) {
    vec4 place; // Its fourth number is the radius within which its pull softens.
    float strength;
    float swirl;
    float fading; // One over its reach squared.
    float births; // The share that are born at it, or at one before it.
};

// An obstacle, or the shape of a probe.
STRUCT(prop) {
    form shape;
    vec4 center; // Its fourth number is how far the shape has reached in this step.
    vec4 turn;
    vec4 velocity; // Its fourth number is by how much the shape is widened.
    vec4 spin;
};

STRUCT(swarm_step) {
    vec4 size; // z is zero in a flat world.
    int count;
    int lure_count;
    int obstacle_count; // They are the first props.
    int dab_count;
    uint seed;   // Of this step.
    uint nature; // The seed of what never changes in an individual.
    int is_flock;
    float seconds;
    float speed;
    float variation;
    float life;
    float keep;      // The share of a particle's velocity that a step leaves.
    float time;      // At the step's end.
    uint refuge;     // The seed of a `random_place` that is outside every obstacle, or NO_REFUGE.
    float beat;      // The cycles of a boid's animation in a grain of its way.
    int most_in_run; // The most boids that one looks at in a run of cells.
};

// The rules' strengths are what each does in one step.
STRUCT(flock_step) {
    swarm_step now;
    cell_grid grid;
    float cell_scale;
    float radius;
    float separation;
    float alignment;
    float cohesion;
    float recovery;  // The share of the way back to its own speed.
    float foresight; // How far off it heeds a wall.
    float shyness;   // How hard it turns from one.
};

STRUCT(individual) {
    vec4 position;
    vec4 velocity;
};

FORMULA vec4 random_place(swarm_step now, uint seed) {
    return now.size *
           vec4(random_share(seed, 0), random_share(seed, 1), random_share(seed, 2), 0.0f);
}

// The factor by which an individual differs from the rest.
FORMULA float trait_of(swarm_step now, int id) {
    return 1.0f + now.variation * (random_share(now.nature, id) - 0.5f);
}

#endif
