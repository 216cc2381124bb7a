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

// From the body's surface there to the partner. It may be too small if the particle is beyond
// `care`.
FORMULA float gap_to(READS(part, parts), READS(float, pool), substep now, int body, int partner,
                     vec4 at, float care) {
    int solid = solid_of_partner(partner);
    int axis = partner / 2;
    float depth = wall_depth(now.grid.layers == 1);
    if (solid == body || (axis == 2 && now.grid.layers == 1))
        return care - depth;
    if (solid > 0)
        return part_distance(PASS(pool), parts[solid], at, care) - depth;
    return (partner % 2 == 0 ? at[axis] : now.tank[axis] - at[axis]) - depth;
}

// Zero or less is no contact.
FORMULA float overlap_with(READS(part, parts), READS(float, pool), substep now, int body,
                           int partner, vec4 at) {
    return -gap_to(PASS(parts), PASS(pool), now, body, partner, at,
                   wall_depth(now.grid.layers == 1));
}

FORMULA vec4 partner_normal(READS(part, parts), READS(float, pool), int partner, vec4 at) {
    int solid = solid_of_partner(partner);
    return solid > 0 ? part_normal(PASS(pool), parts[solid], at)
                     : along_axis(partner / 2, partner % 2 == 0 ? 1.0f : -1.0f);
}

#endif
