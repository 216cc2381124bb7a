// The work of solids_load on one particle of a solid. Forces are as LOAD_SIZE says.
#ifndef SHADERS_LIQUID_SOLIDS_LOAD_H
#define SHADERS_LIQUID_SOLIDS_LOAD_H

#include "shaders/liquid/load.h"
#include "shaders/liquid/solids/seepage.h"

// All the contacts with one partner together are a damped spring. These are its stiffness and its
// damping for a unit of mass, in substeps, so it is stable for any body.
#define CONTACT_STIFFNESS 0.05f
#define CONTACT_DAMPING 0.2f
#define CONTACT_FRICTION 0.4f

// The inertia that a wet particle asks for, to be stable against pressure and against friction.
#define WET_INERTIA 2.0f
#define WET_DRAG 10.0f

// The opposite of what it does to the liquid.
FORMULA vec4 liquid_force(READS(int, starts), READS(vec4, positions), READS(vec4, velocities),
                          substep now, vec4 at, vec4 velocity) {
    vec4 sum = NOTHING;
    float wetness = 0.0f;
    for (int run = 0; run < runs_near(now.grid); run++) {
        span near = cells_near(now.grid, at, at, run);
        for (int j = starts[near.first]; j < starts[near.end]; j++) {
            vec4 other = positions[j];
            vec4 apart = other - at;
            float squared = dot3(apart, apart);
            if (squared >= REACH * REACH)
                continue;
            vec4 motion = velocities[j];
            coupling c = wall_coupling(now, squared, other[3], motion[3]);
            sum -= coupled(c, apart, motion, velocity);
            wetness += other[3] * poly6(squared);
        }
    }
    float rigidity = now.stiffness + WET_DRAG * now.wall_viscosity / now.seconds;
    return with_fourth(sum, WET_INERTIA * wetness * now.density_scale * rigidity) *
           (at[3] * now.seconds * now.seconds);
}

// For a unit of mass. What starts inside another comes out no faster than the escape speed.
FORMULA vec4 spring_force(substep now, float overlap, vec4 normal, vec4 relative) {
    float parting = dot3(relative, normal);
    float spring =
        min(CONTACT_STIFFNESS * overlap, CONTACT_DAMPING * now.seconds * escape_speed(now) +
                                             (parting < 0.0f ? CONTACT_STIFFNESS : 0.0f));
    float push = max(spring - CONTACT_DAMPING * now.seconds * parting, 0.0f);
    vec4 sliding = (relative - normal * parting) * (CONTACT_DAMPING * now.seconds);
    return normal * push - at_most(sliding, CONTACT_FRICTION * push);
}

// It gives the partners their share at once. Two bodies each find half of the force between them.
FORMULA vec4 contact_force(READS(part, parts), READS(float, pool), READS(int, contacts),
                           WRITES(fixed_sum, loads), substep now, int body, vec4 at) {
    vec4 sum = NOTHING;
    for (int partner = 0; partner < partner_count(now); partner++) {
        float overlap = overlap_with(PASS(parts), PASS(pool), now, body, partner, at);
        if (overlap <= 0.0f)
            continue;
        int solid = solid_of_partner(partner);
        part other = parts[solid];
        vec4 normal = partner_normal(PASS(parts), PASS(pool), partner, at);
        vec4 relative = part_velocity(parts[body], at) - part_velocity(other, at);

        float mass = parts[body].contact_mass;
        if (other.contact_mass > 0.0f)
            mass *= 0.75f * other.contact_mass / (mass + other.contact_mass);
        mass /= to_float(max(contacts[contact_counter(now, body, partner)], 1));
        vec4 force = with_fourth(spring_force(now, overlap, normal, relative), 0.4f) * mass;
        vec4 reaction = with_fourth(-force, force[3]);
        sum += force;
        if (solid > 0)
            add_load(PASS(loads), solid, reaction, moment_of(at - other.center, reaction));
    }
    return sum;
}

// A partner that is a body finds its own.
FORMULA vec4 crack_force(READS(part, parts), READS(float, pool), READS(int, starts),
                         READS(vec4, positions), READS(vec4, velocities), WRITES(fixed_sum, loads),
                         substep now, int body, vec4 at) {
    int first = body * LOAD_SIZE + LOAD_RIM;
    vec2 rim = vec2(fixed_to_float(loads[first]), fixed_to_float(loads[first + 1]));
    if (rim.y == 0.0f)
        return NOTHING;
    crack c = crack_at(PASS(parts), PASS(pool), now, body, at);
    if (c.share == 0.0f)
        return NOTHING;

    vec2 own = liquid_in_crack(PASS(positions), PASS(velocities), PASS(starts), now,
                               parts[body].center, c, at);
    vec4 force = seepage_force(now, parts[body], parts[c.solid], c, rim, own, at);
    vec4 reaction = spatial(-force);
    if (c.solid > 0 && c.solid < now.first_body)
        add_load(PASS(loads), c.solid, reaction, moment_of(at - parts[c.solid].center, reaction));
    return force;
}

FORMULA vec4 force_on_anchor(READS(part, parts), READS(float, pool), READS(int, contacts),
                             READS(int, starts), READS(vec4, positions), READS(vec4, velocities),
                             WRITES(fixed_sum, loads), substep now, int owner, vec4 at) {
    vec4 force = liquid_force(PASS(starts), PASS(positions), PASS(velocities), now, at,
                              part_velocity(parts[owner], at));
    if (owner >= now.first_body)
        force +=
            contact_force(PASS(parts), PASS(pool), PASS(contacts), PASS(loads), now, owner, at) +
            crack_force(PASS(parts), PASS(pool), PASS(starts), PASS(positions), PASS(velocities),
                        PASS(loads), now, owner, at);
    return force;
}

#endif
