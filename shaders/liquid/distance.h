// The signed distance to a part, which is negative inside it. Reads `pool`.
#ifndef SHADERS_LIQUID_DISTANCE_H
#define SHADERS_LIQUID_DISTANCE_H

#include "shaders/liquid/part.h"
#include "shaders/particles/distance.h"

FORMULA vec4 part_local(part p, vec4 at) {
    return turned(turn_undone(p.turn), spatial(at - p.center));
}

// Beyond `care` it may be too small, but is no less than that.
FORMULA float part_distance(READS(float, pool), part p, vec4 at, float care) {
    float reach = p.center[3] + care;
    if (dot3(at - p.center, at - p.center) > reach * reach)
        return care;
    return form_distance(PASS(pool), p.shape, part_local(p, at));
}

FORMULA bool part_contains(READS(float, pool), part p, vec4 at) {
    return part_distance(PASS(pool), p, at, 0.01f) <= 0.0f;
}

FORMULA vec4 part_normal(READS(float, pool), part p, vec4 at) {
    return turned(p.turn, form_normal(PASS(pool), p.shape, part_local(p, at)));
}

#endif
