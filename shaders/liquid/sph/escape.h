// Where a particle may be, and how a buried one gets there.
#ifndef SHADERS_LIQUID_SPH_ESCAPE_H
#define SHADERS_LIQUID_SPH_ESCAPE_H

#include "shaders/common/random.h"
#include "shaders/liquid/distance.h"

// Distances from a solid's surface.
#define SKIN 0.1f   // No particle comes nearer.
#define CLEAR 0.45f // A solid that appears buries all that are nearer.

#define ESCAPE_STRIDES 32
#define NO_WAY 1e9f

STRUCT(particle) {
    vec4 position;
    vec4 velocity;
};

FORMULA vec4 tank_margin(substep now) {
    return vec4(SKIN, SKIN, now.grid.layers > 1 ? SKIN : 0.0f, 0.0f);
}

FORMULA vec4 within_tank(substep now, vec4 at) {
    return with_fourth(clamp(at, tank_margin(now), now.tank - tank_margin(now)), at[3]);
}

FORMULA particle keep_in_tank(substep now, particle p) {
    vec4 kept = within_tank(now, p.position);
    unrolled_for (int axis = 0; axis < 3; axis++)
        p.velocity[axis] = kept[axis] == p.position[axis] ? p.velocity[axis] : 0.0f;
    p.position = kept;
    return p;
}

STRUCT(burial) {
    int solid; // The one that it is deepest in.
    float depth;
};

// Solids count as thicker by `clearance`. Outside them all the depth is not positive.
FORMULA burial burial_at(READS(part, parts), READS(float, pool), substep now, vec4 at,
                         float clearance) {
    burial found;
    found.solid = 0;
    found.depth = -NO_WAY;
    for (int solid = 1; solid < now.first_emitter; solid++) {
        float depth = clearance - part_distance(PASS(pool), parts[solid], at, clearance + 1.0f);
        found.solid = depth > found.depth ? solid : found.solid;
        found.depth = max(found.depth, depth);
    }
    return found;
}

// How far it is in that direction to a clear place in the tank, unless it is further than `best`.
FORMULA float way_out(READS(part, parts), READS(float, pool), substep now, vec4 from, vec4 heading,
                      float clearance, float best) {
    float way = 0.0f;
    for (int stride = 0; stride < ESCAPE_STRIDES && way < best + 0.5f; stride++) {
        vec4 at = from + heading * way;
        if (length3(within_tank(now, at) - at) > 0.0f)
            break;
        float depth = burial_at(PASS(parts), PASS(pool), now, at, clearance).depth;
        if (depth <= 0.0f)
            return way + depth;
        way += max(depth, 0.25f);
    }
    return NO_WAY;
}

// It takes the shortest way out: to the nearest surface or, since that may lie against another
// solid, along an axis. Each stops at its own distance, so that no two end up in one place.
FORMULA particle escape(READS(part, parts), READS(float, pool), substep now, particle p, int id) {
    float clearance = CLEAR + 0.2f * random_share(0u, id);
    burial own = burial_at(PASS(parts), PASS(pool), now, p.position, clearance);
    if (own.depth <= 0.0f) {
        p.position[3] = FAINT;
        return p;
    }

    vec4 chosen = NOTHING;
    float best = NO_WAY;
    for (int i = -1; i < (now.grid.layers > 1 ? 6 : 4); i++) {
        vec4 heading = i < 0 ? part_normal(PASS(pool), parts[own.solid], p.position)
                             : along_axis(i / 2, i % 2 == 0 ? 1.0f : -1.0f);
        float way = way_out(PASS(parts), PASS(pool), now, p.position, heading, clearance, best);
        chosen = way < best ? heading : chosen;
        best = min(best, way);
    }
    p.velocity = part_velocity(parts[own.solid], p.position) + chosen * escape_speed(now);
    return p;
}

#endif
