// Where a particle of a body meets a partner: a face of the tank, or another solid.
#ifndef SHADERS_LIQUID_SOLIDS_CONTACT_H
#define SHADERS_LIQUID_SOLIDS_CONTACT_H

#include "shaders/liquid/distance.h"

FORMULA int partner_count(substep now) {
    return TANK_FACES + now.first_emitter - 1;
}

FORMULA int solid_of_partner(int partner) {
    return max(partner - TANK_FACES + 1, 0);
}

FORMULA int contact_counter(substep now, int body, int partner) {
    int group =
        partner < TANK_FACES ? partner : TANK_FACES + partner % (CONTACT_GROUPS - TANK_FACES);
    return (body - now.first_body) * CONTACT_GROUPS + group;
}

// How far the body's surface there is inside the partner. Zero or less is no contact.
FORMULA float overlap_with(READS(part, parts), READS(float, pool), substep now, int body,
                           int partner, vec4 at) {
    int solid = solid_of_partner(partner);
    int axis = partner / 2;
    if (solid == body || (axis == 2 && now.grid.layers == 1))
        return 0.0f;
    float depth = wall_depth(now.grid.layers == 1);
    if (solid > 0)
        return depth - part_distance(PASS(pool), parts[solid], at, depth);
    return depth - (partner % 2 == 0 ? at[axis] : now.tank[axis] - at[axis]);
}

#endif
