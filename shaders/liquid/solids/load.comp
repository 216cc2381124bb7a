#version 460
#include "shaders/liquid/solids/kernels.h"

BIND(solids_load)

#include "shaders/liquid/solids/load.h"
#include "shaders/sort/item.glsl"

#extension GL_KHR_shader_subgroup_arithmetic : require

// Most subgroups lie in one solid, and add to its loads once.
void main() {
    int i = params.first + own_item();
    int owner = owners[min(i, params.end - 1)];
    vec4 force = NOTHING;
    vec4 torque = NOTHING;
    if (i < params.end) {
        vec4 at = anchor_position(parts[owner], anchors[i]);
        force =
            force_on_anchor(PASS(parts), PASS(pool), PASS(contacts), PASS(starts), PASS(positions),
                            PASS(velocities), PASS(loads), params.now, owner, at);
        torque = moment_of(at - parts[owner].center, force);
    }

    bool is_together = subgroupMin(owner) == subgroupMax(owner);
    vec4 all_force = subgroupAdd(force);
    vec4 all_torque = subgroupAdd(torque);
    bool is_first = subgroupElect();
    if (is_first || !is_together)
        add_load(PASS(loads), owner, is_together ? all_force : force,
                 is_together ? all_torque : torque);
}
