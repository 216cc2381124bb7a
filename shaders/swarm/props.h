// Distances to props. Reads `props` and `pool`.
#ifndef SHADERS_SWARM_PROPS_H
#define SHADERS_SWARM_PROPS_H

#include "shaders/particles/distance.h"
#include "shaders/swarm/setting.h"

// What is nearer to an obstacle than this counts as inside, which rounding then cannot make it.
#define LEAST_GAP 0.001f

FORMULA vec4 prop_local(prop p, vec4 at) {
    return turned(turn_undone(p.turn), spatial(at - p.center));
}

FORMULA bool may_be_within(vec4 center, vec4 at, float care) {
    float reach = center[3] + care;
    return dot3(at - center, at - center) <= reach * reach;
}

FORMULA float prop_distance(READS(float, pool), prop p, vec4 at) {
    return form_distance(PASS(pool), p.shape, prop_local(p, at)) - p.velocity[3];
}

FORMULA vec4 prop_normal(READS(float, pool), prop p, vec4 at) {
    return turned(p.turn, form_normal(PASS(pool), p.shape, prop_local(p, at)));
}

// The nearest obstacle. If none is within `care`, the distance is that and the index is -1.
STRUCT(nearest) {
    float gap;
    int index;
};

FORMULA nearest find_nearest(READS(prop, props), READS(float, pool), swarm_step now, vec4 at,
                             float care) {
    nearest found;
    found.gap = care;
    found.index = -1;
    for (int i = 0; i < now.obstacle_count; i++) {
        if (!may_be_within(props[i].center, at, care))
            continue;
        float gap = prop_distance(PASS(pool), props[i], at);
        if (gap < found.gap) {
            found.gap = gap;
            found.index = i;
        }
    }
    return found;
}

#endif
