// Native bodies of the kernels in shaders/liquid/tint/kernels.h.

#include "shaders/liquid/tint/kernels.h"
#include "sim/particles/cpu/block.h"

NATIVE(tint_gather) {
    for_each_item (i, rows, k.census[CENSUS_SORTED]) {
        vec4 colour = k.dye[(int)k.ids[i]] * params.amount;
        for (int j = params.first; j < params.end; j++)
            colour += k.dabs[j].value * dab_weight_at(k.dabs[j], k.positions[i]);
        k.sorted[i] = colour;
    }
}

// The change in each colour, and the count of neighbours with the particle itself.
NATIVE_PART lanes exchange(mixing m, tint_mix_args k, const block *b) {
    const lanes at = b->at;
    const lanes velocity = lanes_of(k.velocities, b);
    const lanes own = lanes_of(k.sorted, b);
    lanes sum = {0};
    nearby n;
    nearby_begin(&n);
    while (nearby_list(&n, b, k.starts, k.positions)) {
        for (int i = 0; i < n.count; i++) {
            int j = n.indices[i];
            vector_for (int lane = 0; lane < LANES; lane++) {
                float squared = squared_distance(&at, lane, &k.positions[j]);
                float speed = squared_distance(&velocity, lane, &k.velocities[j]);
                float share = exchange_between(m, squared, speed) * k.positions[j][3];
                sum.x[lane] += share * (k.sorted[j][0] - own.x[lane]);
                sum.y[lane] += share * (k.sorted[j][1] - own.y[lane]);
                sum.z[lane] += share * (k.sorted[j][2] - own.z[lane]);
                sum.w[lane] += squared < NEIGHBOURLY ? 1.0f : 0.0f;
            }
        }
    }
    return sum;
}

NATIVE(tint_mix) {
    span items = items_of(rows, k.census[CENSUS_SORTED]);
    block b;
    for (int first = items.first; first < items.end; first += b.count) {
        block_take(&b, params.grid, 1, k.starts, k.positions, first);
        lanes sum = exchange(params, k, &b);
        for (int lane = 0; lane < b.count; lane++) {
            vec4 change = vec4(sum.x[lane], sum.y[lane], sum.z[lane], 0) * b.at.w[lane];
            k.dye[(int)k.ids[first + lane]] =
                with_fourth(max(k.sorted[first + lane] + change, NOTHING), sum.w[lane] - 1);
        }
    }
}
