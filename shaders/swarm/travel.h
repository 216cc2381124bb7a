// One step of an individual's way, which ends inside the world and outside every obstacle. Reads
// `props` and `pool`.
#ifndef SHADERS_SWARM_TRAVEL_H
#define SHADERS_SWARM_TRAVEL_H

#include "shaders/swarm/birth.h"

// The share of its speed towards a wall that it has away from it afterwards.
#define BOUNCE 0.5f
// How far from a wall it is put.
#define SKIN 0.002f
// It may go this far into an obstacle before it is put out again, which is short of the middle of
// the thinnest.
#define DIP 0.35f
// Of a distance. A relief's may be too long.
#define SURE_SHARE 0.55f
#define MOST_STRIDES 24
// The places that are tried for one that has no way out.
#define TRIES_WHEN_TRAPPED 16

// It leaves the fourth numbers alone.
FORMULA individual kept_in_world(swarm_step now, individual it) {
    vec4 margin = min(now.size * 0.25f, vec4(SKIN, SKIN, SKIN, 0.0f));
    vec4 inside = with_fourth(clamp(it.position, margin, now.size - margin), it.position[3]);
    vec4 beyond = it.position - inside;
    if (dot3(beyond, beyond) > 0.0f) {
        unrolled_for (int axis = 0; axis < 3; axis++)
            it.velocity[axis] *= beyond[axis] * it.velocity[axis] > 0.0f ? -BOUNCE : 1.0f;
    }
    it.position = inside;
    return it;
}

FORMULA individual advanced(swarm_step now, individual it, float seconds) {
    it.position += spatial(it.velocity) * seconds;
    return kept_in_world(now, it);
}

FORMULA individual put_out_of(READS(float, pool), swarm_step now, prop p, float depth,
                              individual it) {
    vec4 normal = prop_normal(PASS(pool), p, it.position);
    vec4 its_own = p.velocity + cross3(p.spin, it.position - p.center);
    float closing = max(dot3(its_own - it.velocity, normal), 0.0f);
    it.position += normal * (depth + SKIN);
    it.velocity += normal * ((1.0f + BOUNCE) * closing);
    return kept_in_world(now, it);
}

// An obstacle that has moved in this step may have jumped over a place. In its frame the place has
// moved instead. Returns where that way first meets it, or else the place itself.
FORMULA vec4 swept_by(READS(float, pool), swarm_step now, prop p, vec4 at) {
    vec4 shift = spatial(p.velocity + cross3(p.spin, at - p.center)) * now.seconds;
    float way = length3(shift);
    float left = way > DIP ? way : 0.0f;
    for (int stride = 0; stride < MOST_STRIDES && left > 0.0f; stride++) {
        vec4 passed = at + shift * (left / way);
        float gap = prop_distance(PASS(pool), p, passed);
        if (gap < 0.0f)
            return passed;
        left -= SURE_SHARE * gap + DIP;
    }
    return at;
}

// It strides as far as the nearest obstacle is, so it cannot pass through one. If it would take too
// many strides, it stops short. One that is left no way out is put anywhere that has room. Where
// obstacles fill the world, one that is inside stays there.
FORMULA individual travelled(READS(prop, props), READS(float, pool), swarm_step now, int id,
                             individual it) {
    for (int i = 0; i < now.obstacle_count && now.refuge != NO_REFUGE; i++) {
        if (may_be_within(props[i].center, it.position, 0.0f))
            it.position = swept_by(PASS(pool), now, props[i], it.position);
    }

    float seconds = now.seconds;
    vec4 last_free = with_fourth(NOTHING, -1.0f);
    for (int stride = 0; stride < MOST_STRIDES; stride++) {
        float way = length3(it.velocity) * seconds;
        nearest found =
            find_nearest(PASS(props), PASS(pool), now, it.position, way / SURE_SHARE + SKIN);
        if (found.index < 0)
            return advanced(now, it, seconds);
        if (found.gap < LEAST_GAP && now.refuge == NO_REFUGE)
            return it;
        if (found.gap < LEAST_GAP) {
            it = put_out_of(PASS(pool), now, props[found.index], -found.gap, it);
            continue;
        }
        last_free = it.position;
        if (seconds <= 0.0f)
            break;
        float share = min((SURE_SHARE * found.gap + DIP) / max(way, 1e-20f), 1.0f);
        it = advanced(now, it, seconds * share);
        seconds *= 1.0f - share;
    }
    if (last_free[3] < 0.0f)
        last_free = with_fourth(
            find_room(PASS(props), PASS(pool), now, own_seed(now, id), NOTHING, TRIES_WHEN_TRAPPED),
            it.position[3]);
    it.position = last_free;
    return it;
}

#endif
