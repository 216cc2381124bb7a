// The work of sph_move on one particle. The solids are still where the substep began.
//
// Pressure keeps a crowd off the walls, but not a lone or a fast particle. So no particle may close
// on a solid by more than its distance, which no thin wall and no speed can get round.
#ifndef SHADERS_LIQUID_SPH_MOVE_H
#define SHADERS_LIQUID_SPH_MOVE_H

#include "shaders/liquid/load.h"
#include "shaders/liquid/sph/escape.h"

// No particle further from a solid can reach it in a substep.
#define WATCHED 1.2f

// At this density a solid lets particles in, so that a piston cannot crush them into one cell.
#define CRUSHED 3.0f
// A particle fades in over the time that it would take to escape this far.
#define FADING_WAY 8.0f

// Takes from its velocity what would bring it within the skin, and gives that to the solid.
FORMULA particle brake(READS(part, parts), READS(float, pool), WRITES(fixed_sum, loads),
                       substep now, particle p, float density) {
    for (int solid = 1; solid < now.first_emitter; solid++) {
        float gap = part_distance(PASS(pool), parts[solid], p.position, WATCHED);
        if (gap >= WATCHED)
            continue;
        bool is_sudden = now.index == 0 && parts[solid].has_appeared > 0.0f;
        if (gap < (is_sudden || density > CRUSHED ? CLEAR : 0.0f))
            p.position[3] = 0.0f;

        vec4 relative = p.velocity - part_velocity(parts[solid], p.position);
        float allowed = max(gap - SKIN, 0.0f) / now.seconds;
        if (dot3(relative, relative) <= allowed * allowed)
            continue;
        vec4 normal = part_normal(PASS(pool), parts[solid], p.position);
        float surplus = -dot3(relative, normal) - allowed;
        if (surplus > 0.0f && p.position[3] > 0.0f) {
            p.velocity += normal * surplus;
            vec4 force = normal * (-surplus * now.seconds * p.position[3]);
            force[3] = p.position[3];
            add_load(PASS(loads), solid, force, moment_of(p.position - parts[solid].center, force));
        }
    }
    return p;
}

// Beside the solids as they will be after the substep.
FORMULA vec4 seen_by(part solid, substep now, vec4 at) {
    return at - part_velocity(solid, at) * now.seconds;
}

FORMULA bool is_in_a_solid(READS(part, parts), READS(float, pool), substep now, vec4 at) {
    for (int solid = 1; solid < now.first_emitter; solid++) {
        if (part_contains(PASS(pool), parts[solid], seen_by(parts[solid], now, at)))
            return true;
    }
    return false;
}

// In a corner, braking for one face may have turned it into another. If it has nowhere to go, it is
// buried where it came `from`.
FORMULA particle push_out(READS(part, parts), READS(float, pool), substep now, particle p,
                          vec4 from) {
    bool is_pushed = false;
    for (int solid = 1; solid < now.first_emitter; solid++) {
        vec4 seen = seen_by(parts[solid], now, p.position);
        float gap = part_distance(PASS(pool), parts[solid], seen, SKIN);
        if (gap < 0.5f * SKIN) {
            vec4 carried = part_velocity(parts[solid], p.position);
            vec4 normal = part_normal(PASS(pool), parts[solid], seen);
            p.position += normal * (SKIN - gap);
            p.velocity += normal * max(dot3(carried - p.velocity, normal), 0.0f);
            is_pushed = true;
        }
    }
    if (is_pushed && is_in_a_solid(PASS(parts), PASS(pool), now, within_tank(now, p.position)))
        p.position = spatial(from);
    return p;
}

// `density` is its own, and the walls' share. One that is deep in a solid feels no wall, but can
// only have got there between ticks.
FORMULA particle move_particle(READS(part, parts), READS(float, pool), WRITES(fixed_sum, loads),
                               substep now, particle p, vec2 density, int id) {
    float excess = p.velocity[3];
    p.velocity = at_most(spatial(p.velocity), now.speed_limit);
    for (int i = now.first_emitter; i < now.first_drain; i++) {
        if (parts[i].jet[3] > 0.0f && part_contains(PASS(pool), parts[i], p.position))
            p.velocity = spatial(parts[i].jet);
    }

    bool meets_solids = now.first_emitter > 1 && (density.y > 0.0f || now.index == 0);
    if (p.position[3] > 0.0f && meets_solids)
        p = brake(PASS(parts), PASS(pool), PASS(loads), now, p, density.x);
    if (p.position[3] == 0.0f)
        p = escape(PASS(parts), PASS(pool), now, p, id);
    vec4 from = p.position;
    p.position += p.velocity * now.seconds;
    if (p.position[3] > 0.0f) {
        p.position[3] = min(p.position[3] + escape_speed(now) * now.seconds / FADING_WAY, 1.0f);
        if (meets_solids)
            p = push_out(PASS(parts), PASS(pool), now, keep_in_tank(now, p), from);
    }
    p = keep_in_tank(now, p);
    p.velocity[3] = excess;
    return p;
}

FORMULA bool is_drained(READS(part, parts), READS(float, pool), substep now, vec4 at, int id) {
    for (int i = now.first_drain; i < now.first_zone; i++) {
        if (part_contains(PASS(pool), parts[i], at) &&
            random_share(now.seed + to_uint(i), id) < parts[i].rate)
            return true;
    }
    return false;
}

#endif
