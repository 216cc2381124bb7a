// What attractors and strokes do to an individual. Reads `lures` and `dabs`.
#ifndef SHADERS_SWARM_FORCES_H
#define SHADERS_SWARM_FORCES_H

#include "shaders/particles/dab.h"
#include "shaders/swarm/setting.h"

// Times the way to an attractor, it gives the share of its strength and its swirl that act there.
FORMULA float lure_weight(float core, float fading, float squared_distance) {
    float within = max(1.0f - squared_distance * fading, 0.0f);
    return within * within * inverse_sqrt(squared_distance + core * core);
}

FORMULA vec4 pull_of_lures(READS(lure, lures), swarm_step now, vec4 at) {
    vec4 pull = NOTHING;
    for (int i = 0; i < now.lure_count; i++) {
        lure l = lures[i];
        vec4 way = spatial(l.place - at);
        vec4 round = vec4(way[1], -way[0], 0.0f, 0.0f);
        pull += (way * l.strength + round * l.swirl) *
                lure_weight(l.place[3], l.fading, dot3(way, way));
    }
    return pull;
}

// The dabs that a row of the swarm takes in this step, each `stride` times as strongly.
STRUCT(dab_share) {
    int first;
    int stride;
};

FORMULA dab_share share_of_dabs(swarm_step now, int item) {
    dab_share share;
    share.stride = max((now.dab_count + MOST_DABS - 1) / MOST_DABS, 1);
    share.first = to_int((now.seed / 2u + to_uint(item / ITEMS_PER_ROW)) % to_uint(share.stride));
    return share;
}

FORMULA vec4 kick_of_dabs(READS(dab, dabs), swarm_step now, int item, vec4 at) {
    if (now.dab_count == 0)
        return NOTHING;
    dab_share share = share_of_dabs(now, item);
    vec4 kick = NOTHING;
    for (int i = share.first; i < now.dab_count; i += share.stride)
        kick += dab_kick_at(dabs[i], at);
    return kick * to_float(share.stride);
}

#endif
