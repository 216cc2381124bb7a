// The work of solids_touch on one particle of a body.
#ifndef SHADERS_LIQUID_SOLIDS_TOUCH_H
#define SHADERS_LIQUID_SOLIDS_TOUCH_H

#include "shaders/liquid/solids/seepage.h"

FORMULA void count_contacts(READS(part, parts), READS(float, pool), WRITES(int, contacts),
                            substep now, int body, vec4 anchor) {
    vec4 at = anchor_position(parts[body], anchor);
    for (int partner = 0; partner < partner_count(now); partner++) {
        if (overlap_with(PASS(parts), PASS(pool), now, body, partner, at) > 0.0f)
            atomicAdd(contacts[contact_counter(now, body, partner)], 1);
    }
}

FORMULA void sum_rim(READS(part, parts), READS(float, pool), READS(int, starts),
                     READS(vec4, positions), READS(vec4, velocities), WRITES(fixed_sum, loads),
                     substep now, int body, vec4 anchor) {
    vec4 at = anchor_position(parts[body], anchor);
    crack c = crack_at(PASS(parts), PASS(pool), now, body, at);
    if (c.share == 0.0f)
        return;
    vec2 own = liquid_in_crack(PASS(positions), PASS(velocities), PASS(starts), now,
                               parts[body].center, c, at);
    if (own.y > 0.0f) {
        FIXED_ADD(loads[body * LOAD_SIZE + LOAD_RIM], own.x * c.share);
        FIXED_ADD(loads[body * LOAD_SIZE + LOAD_RIM + 1], own.y * c.share);
    }
}

#endif
