// Adds to `loads`: see LOAD_SIZE.
#ifndef SHADERS_LIQUID_LOAD_H
#define SHADERS_LIQUID_LOAD_H

#include "shaders/liquid/part.h"

// The torque of a force, and the moment of its inertia.
FORMULA vec4 moment_of(vec4 arm, vec4 force) {
    return with_fourth(cross3(arm, force), force[3] * dot3(arm, arm));
}

FORMULA void add_load(WRITES(fixed_sum, loads), int solid, vec4 force, vec4 torque) {
    for (int i = 0; i < LOAD_RIM; i++) {
        float amount = i < 4 ? force[i & 3] : torque[i & 3];
        if (amount != 0.0f)
            FIXED_ADD(loads[solid * LOAD_SIZE + i], amount);
    }
}

#endif
