// Native bodies of the kernels in shaders/liquid/solids/kernels.h.

#include "shaders/liquid/solids/kernels.h"

#include "shaders/liquid/solids/load.h"
#include "shaders/liquid/solids/move.h"
#include "shaders/liquid/solids/touch.h"
#include "shaders/liquid/solids/weigh.h"
#include "sim/particles/cpu/items.h"

NATIVE(solids_place) {
    if (rows.first_row == 0)
        k.census[CENSUS_LISTED] = params.end;
    for_each_item (i, rows, params.end) {
        const part *owner = &k.parts[k.owners[i]];
        vec4 at = anchor_position(*owner, k.anchors[i]);
        k.positions[i] = at;
        k.velocities[i] = part_velocity(*owner, at);
        k.ids[i] = (float)i;
    }
}

NATIVE(solids_weigh) {
    for_each_item (i, rows, params.end) {
        vec4 at = anchor_position(k.parts[k.owners[i]], k.anchors[i]);
        k.anchors[i][3] = wall_weight(k.starts, k.positions, params, at);
    }
}

NATIVE(solids_touch) {
    for_each_item (item, rows, params.end - params.first) {
        int i = params.first + item;
        count_contacts(k.parts, k.pool, k.contacts, params.now, k.owners[i], k.anchors[i]);
        sum_rim(k.parts, k.pool, k.starts, k.positions, k.velocities, k.loads, params.now,
                k.owners[i], k.anchors[i]);
    }
}

// Sums run along a row of items while the owner stays the same.
NATIVE(solids_load) {
    vec4 force_sum = NOTHING;
    vec4 torque_sum = NOTHING;
    for_each_item (item, rows, params.end - params.first) {
        int i = params.first + item;
        int owner = k.owners[i];
        vec4 at = anchor_position(k.parts[owner], k.anchors[i]);
        vec4 force = force_on_anchor(k.parts, k.pool, k.contacts, k.starts, k.positions,
                                     k.velocities, k.loads, params.now, owner, at);
        force_sum += force;
        torque_sum += moment_of(at - k.parts[owner].center, force);
        if (i + 1 == params.end || k.owners[i + 1] != owner || (item + 1) % ITEMS_PER_ROW == 0) {
            add_load(k.loads, owner, force_sum, torque_sum);
            force_sum = torque_sum = NOTHING;
        }
    }
}

NATIVE(solids_move) {
    for_each_item (i, rows, params.end)
        move_part(k.ballasts, k.parts, k.loads, k.contacts, params.now, i);
}
