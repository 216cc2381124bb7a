// Where a particle may be, and how a buried one gets there.
#ifndef SHADERS_LIQUID_SPH_ESCAPE_H
#define SHADERS_LIQUID_SPH_ESCAPE_H

#include "shaders/common/random.h"
#include "shaders/liquid/distance.h"

// Distances from a solid's surface.
#define SKIN 0.1f   // No particle comes nearer.
#define CLEAR 0.45f // A solid that appears buries all that are nearer.

#define GRAZING (-0.1f)  // A way out may go this deep, and not count as entering it.
#define ENTERED (-0.35f) // One this deep is in it, and not just against it.

#define ESCAPE_STRIDES 128
#define LONGEST_STRIDE 16.0f
// What a way costs beyond its length: if it has no end in sight, for entering a solid that moves,
// and for entering one that stands still.
#define ENDLESS_TOLL 4e3f
#define MOVING_TOLL 8e3f
#define STANDING_TOLL 16e3f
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

FORMULA bool is_standing(part p) {
    return p.contact_mass == 0.0f && dot3(p.velocity, p.velocity) + dot3(p.spin, p.spin) < 1e-9f;
}

STRUCT(outlook) {
    float depth;  // As in a burial.
    float stride; // How far one may go without passing through a solid unawares.
    float toll;
};

// At a place on the way. The solids that it starts in are free to pass.
FORMULA outlook outlook_at(READS(part, parts), READS(float, pool), substep now, vec4 from, vec4 at,
                           float clearance) {
    outlook found;
    found.depth = -NO_WAY;
    found.stride = LONGEST_STRIDE;
    found.toll = 0.0f;
    for (int solid = 1; solid < now.first_emitter; solid++) {
        float gap = part_distance(PASS(pool), parts[solid], at, LONGEST_STRIDE);
        found.depth = max(found.depth, clearance - gap);
        if (gap >= LONGEST_STRIDE)
            continue;
        float first_gap = part_distance(PASS(pool), parts[solid], from, 1.0f);
        if (first_gap < ENTERED)
            continue;
        if (gap < min(first_gap - 0.01f, GRAZING))
            found.toll = max(found.toll, is_standing(parts[solid]) ? STANDING_TOLL : MOVING_TOLL);
        else
            found.stride = min(found.stride, gap - ENTERED);
    }
    // It goes a little past the surface, or rounding would decide whether it is out.
    found.stride = max(min(found.stride, found.depth + 0.05f), 0.25f);
    return found;
}

// The cost of the way in that direction to a clear place in the tank, unless it is above `best`.
FORMULA float way_out(READS(part, parts), READS(float, pool), substep now, vec4 from, vec4 heading,
                      float clearance, float best) {
    float way = 0.0f;
    float toll = 0.0f;
    for (int stride = 0; stride < ESCAPE_STRIDES; stride++) {
        vec4 at = from + heading * way;
        if (way + toll > best + 0.5f || length3(within_tank(now, at) - at) > 0.0f)
            return NO_WAY;
        outlook here = outlook_at(PASS(parts), PASS(pool), now, from, at, clearance);
        if (here.depth <= 0.0f)
            return toll + way + here.depth;
        toll = max(toll, here.toll);
        way += here.stride;
    }
    return toll + ENDLESS_TOLL;
}

// A solid carries along what it has buried, but not into one that stands still.
FORMULA vec4 carried_velocity(READS(part, parts), READS(float, pool), substep now, int carrier,
                              vec4 at) {
    vec4 velocity = part_velocity(parts[carrier], at);
    for (int solid = 1; solid < now.first_body && dot3(velocity, velocity) > 0.0f; solid++) {
        if (is_standing(parts[solid]) &&
            part_distance(PASS(pool), parts[solid], at, CLEAR) < CLEAR) {
            vec4 normal = part_normal(PASS(pool), parts[solid], at);
            velocity -= normal * min(dot3(velocity, normal), 0.0f);
        }
    }
    return velocity;
}

FORMULA particle unearthed(particle p) {
    p.position[3] = FAINT;
    return p;
}

// It takes the cheapest way out: to the nearest surface or, since that may lie against another
// solid, along an axis. Each stops at its own distance, so that no two end up in one place.
FORMULA particle escape(READS(part, parts), READS(float, pool), substep now, particle p, int id) {
    float clearance = CLEAR + 0.2f * random_share(0u, id);
    burial own = burial_at(PASS(parts), PASS(pool), now, p.position, clearance);
    if (own.depth <= 0.0f)
        return unearthed(p);

    vec4 chosen = NOTHING;
    float best = NO_WAY;
    for (int i = -1; i < (now.grid.layers > 1 ? 6 : 4); i++) {
        vec4 heading = i < 0 ? part_normal(PASS(pool), parts[own.solid], p.position)
                             : along_axis(i / 2, i % 2 == 0 ? 1.0f : -1.0f);
        float way = way_out(PASS(parts), PASS(pool), now, p.position, heading, clearance, best);
        chosen = way < best ? heading : chosen;
        best = min(best, way);
    }
    // In a closed crack it stays, or else sinks into the solid that has it. The other may be thin.
    float gap = clearance - own.depth;
    if (best >= STANDING_TOLL && gap > 0.0f)
        return unearthed(p);
    if (best >= STANDING_TOLL && gap > ENTERED)
        chosen = -part_normal(PASS(pool), parts[own.solid], p.position);
    p.velocity = carried_velocity(PASS(parts), PASS(pool), now, own.solid, p.position) +
                 chosen * escape_speed(now);
    return p;
}

#endif
