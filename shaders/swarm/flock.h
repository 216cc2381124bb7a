// A boid's step, by the rules of Reynolds (1987). Reads `lures`, `dabs`, `props` and `pool`.
#ifndef SHADERS_SWARM_FLOCK_H
#define SHADERS_SWARM_FLOCK_H

#include "shaders/swarm/company.h"
#include "shaders/swarm/forces.h"
#include "shaders/swarm/travel.h"

// With less company than this, alignment and cohesion fade.
#define LEAST_COMPANY 0.25f
// Separation is at most this many times what one neighbour can do.
#define MOST_PARTING 2.0f

FORMULA vec4 steer_by_company(flock_step rules, company c, vec4 velocity) {
    float weight = c.velocity[3];
    vec4 leaning = (c.velocity - velocity * weight) * rules.alignment + c.offset * rules.cohesion;
    return spatial(leaning / max(weight, LEAST_COMPANY) +
                   at_most(c.parting, MOST_PARTING) * rules.separation);
}

// It is turned until it leaves at 30°. A flock that could follow the walls would mill round them.
FORMULA vec4 steer_by_wall(flock_step rules, vec4 heading, vec4 normal, float gap) {
    float nearness = clamp(1.0f - gap / rules.foresight, 0.0f, 1.0f);
    float closing = max(0.5f - dot3(heading, normal), 0.0f);
    return normal * (rules.shyness * nearness * closing);
}

FORMULA vec4 steer_by_walls(READS(prop, props), READS(float, pool), flock_step rules, vec4 at,
                            vec4 heading) {
    vec4 change = NOTHING;
    unrolled_for (int axis = 0; axis < 3; axis++) {
        float side = at[axis] < 0.5f * rules.now.size[axis] ? 1.0f : -1.0f;
        float gap = min(at[axis], rules.now.size[axis] - at[axis]);
        if (gap < rules.foresight && rules.now.size[axis] > 0.0f)
            change += steer_by_wall(rules, heading, along_axis(axis, side), gap);
    }
    nearest found = find_nearest(PASS(props), PASS(pool), rules.now, at, rules.foresight);
    if (found.index >= 0)
        change += steer_by_wall(rules, heading, prop_normal(PASS(pool), props[found.index], at),
                                found.gap);
    return change;
}

// Steering keeps it between half and twice its own speed, to which it returns.
FORMULA vec4 paced(flock_step rules, float own_speed, vec4 before, vec4 steered) {
    float speed = length3(steered);
    float wanted = clamp(mix(speed, own_speed, rules.recovery), 0.5f * own_speed,
                         max(2.0f * own_speed, length3(before)));
    return speed > 1e-6f * own_speed ? steered * (wanted / speed) : along_axis(0, wanted);
}

FORMULA individual flown(READS(lure, lures), READS(dab, dabs), READS(prop, props),
                         READS(float, pool), flock_step rules, int item, int id, individual it,
                         company c) {
    swarm_step now = rules.now;
    vec4 before = spatial(it.velocity);
    vec4 heading = before / max(length3(before), 1e-20f);
    vec4 steered = before + steer_by_company(rules, c, before) +
                   steer_by_walls(PASS(props), PASS(pool), rules, it.position, heading) +
                   pull_of_lures(PASS(lures), now, it.position) * now.seconds;
    vec4 velocity = paced(rules, now.speed * trait_of(now, id), before, steered) +
                    kick_of_dabs(PASS(dabs), now, item, it.position);

    float phase = it.velocity[3] + length3(velocity) * now.seconds * now.beat;
    it.position[3] = now.time; // Its age. A sum of steps would drift, and stall within days.
    it.velocity = with_fourth(velocity, phase - floorf(phase));
    return travelled(PASS(props), PASS(pool), now, id, it);
}

#endif
