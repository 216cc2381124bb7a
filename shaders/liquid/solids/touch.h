// The work of solids_touch on one particle of a body.
#ifndef SHADERS_LIQUID_SOLIDS_TOUCH_H
#define SHADERS_LIQUID_SOLIDS_TOUCH_H

#include "shaders/liquid/solids/contact.h"

FORMULA void count_contacts(READS(part, parts), READS(float, pool), WRITES(int, contacts),
                            substep now, int body, vec4 anchor) {
    vec4 at = anchor_position(parts[body], anchor);
    for (int partner = 0; partner < partner_count(now); partner++) {
        if (overlap_with(PASS(parts), PASS(pool), now, body, partner, at) > 0.0f)
            atomicAdd(contacts[contact_counter(now, body, partner)], 1);
    }
}

#endif
