// Where an individual begins. Reads `lures`, `props` and `pool`.
#ifndef SHADERS_SWARM_BIRTH_H
#define SHADERS_SWARM_BIRTH_H

#include "shaders/swarm/props.h"

// The places that are tried around an attractor, and then anywhere.
#define TRIES_AT_LURE 4
#define TRIES_AT_BIRTH 92

FORMULA uint own_seed(swarm_step now, int id) {
    return scrambled(now.seed + scrambled(to_uint(id)));
}

// A unit vector. It takes two keys.
FORMULA vec4 random_heading(swarm_step now, uint seed, int key) {
    float angle = 6.2831853f * (random_share(seed, key) - 0.5f);
    float z = now.size[2] > 0.0f ? 2.0f * random_share(seed, key + 1) - 1.0f : 0.0f;
    float across = sqrtf(1.0f - z * z);
    return vec4(across * cosf(angle), across * sinf(angle), z, 0.0f);
}

// The largest of two or three shares is spread as the distance from the centre of a disc or a ball.
FORMULA vec4 random_in_ball(swarm_step now, uint seed) {
    float distance = max(random_share(seed, 2), random_share(seed, 3));
    if (now.size[2] > 0.0f)
        distance = max(distance, random_share(seed, 4));
    return random_heading(now, seed, 0) * distance;
}

FORMULA bool is_in_world(swarm_step now, vec4 at) {
    vec4 beyond = at - clamp(at, NOTHING, now.size);
    return dot3(beyond, beyond) == 0.0f;
}

// Outside every obstacle, unless the step has no refuge. `home` is a ball to try first, if it has a
// radius.
FORMULA vec4 find_room(READS(prop, props), READS(float, pool), swarm_step now, uint seed, vec4 home,
                       int tries) {
    vec4 at = NOTHING;
    int end = now.refuge != NO_REFUGE ? tries : 1;
    for (int i = home[3] > 0.0f ? -TRIES_AT_LURE : 0; i < end; i++) {
        seed = scrambled(seed + 1u);
        at = i < 0 ? spatial(home + random_in_ball(now, seed) * home[3]) : random_place(now, seed);
        if (is_in_world(now, at) &&
            find_nearest(PASS(props), PASS(pool), now, at, LEAST_GAP).index < 0)
            return at;
    }
    return now.refuge != NO_REFUGE ? random_place(now, now.refuge) : at;
}

FORMULA vec4 choose_home(READS(lure, lures), swarm_step now, float share) {
    for (int i = 0; i < now.lure_count; i++) {
        if (share < lures[i].births)
            return lures[i].place;
    }
    return NOTHING;
}

// A particle is born at an attractor, and a boid anywhere. `phase` is where it is in its life, or
// in its animation.
FORMULA individual born(READS(lure, lures), READS(prop, props), READS(float, pool), swarm_step now,
                        int id, float phase) {
    uint seed = own_seed(now, id);
    float trait = trait_of(now, id);
    vec4 home = now.is_flock != 0 ? NOTHING : choose_home(PASS(lures), now, random_share(seed, 0));
    float age = now.is_flock != 0 ? 0.0f : phase * now.life * trait;

    individual made;
    made.position =
        with_fourth(find_room(PASS(props), PASS(pool), now, seed, home, TRIES_AT_BIRTH), age);
    made.velocity = with_fourth(random_heading(now, seed, 1) * (now.speed * trait), phase);
    return made;
}

// The first generation is of all ages, so that rebirths never come in waves.
FORMULA individual hatched(READS(lure, lures), READS(prop, props), READS(float, pool),
                           swarm_step now, int id) {
    return born(PASS(lures), PASS(props), PASS(pool), now, id, random_share(own_seed(now, id), 3));
}

#endif
