// Native bodies of the kernels in shaders/sort/kernels.h.

#include "shaders/sort/kernels.h"
#include "shaders/sort/places.h"
#include "sim/particles/cpu/items.h"

NATIVE(sort_total) {
    for (int tile = rows.first_row; tile < rows.end_row; tile++) {
        int end = min((tile + 1) * SCAN_TILE, params);
        int sum = 0;
        for (int i = tile * SCAN_TILE; i < end; i++)
            sum += k.counts[i];
        k.totals[tile] = sum;
    }
}

NATIVE(sort_scan) {
    int sum = 0;
    for (int tile = 0; tile < rows.first_row; tile++)
        sum += k.totals[tile];

    int first = rows.first_row * SCAN_TILE;
    int end = min(rows.end_row * SCAN_TILE, params);
    for (int i = first; i < end; i++) {
        int count = k.counts[i];
        k.starts[i] = sum;
        sum += count;
    }
    memset(&k.counts[first], 0, (size_t)(end - first) * sizeof *k.counts);
}

// One thread counts them all, which keeps their order and is faster than atomics.
NATIVE(sort_count) {
    int count = rows.first_row == 0 ? k.census[CENSUS_LISTED] : 0;
    vector_for (int i = 0; i < count; i++) {
        const float *at = (const float *)&k.positions[i];
        k.arrivals[i] = cell_at(
            params.grid, vec4(at[0] * params.scale, at[1] * params.scale, at[2] * params.scale, 0));
    }
    for (int i = 0; i < count; i++) {
        if (k.arrivals[i] >= 0)
            k.arrivals[i] = k.counts[k.arrivals[i]]++;
    }
}

NATIVE(sort_split) {
    int count = rows.first_row == 0 ? k.census[CENSUS_LISTED] : 0;
    for (int i = 0; i < count; i++) {
        if (k.arrivals[i] < 0)
            continue;
        int cell = cell_of(params, k.positions[i]);
        span hands = hands_of(params, k.starts[cell], k.starts[cell + 1]);
        if (hands.end > hands.first)
            k.arrivals[i] = k.counts[hand_for(hands, i)]++;
    }
}

NATIVE(sort_scatter) {
    for_each_item (i, rows, k.census[CENSUS_LISTED]) {
        if (k.arrivals[i] < 0)
            continue;
        int cell = cell_of(params, k.positions[i]);
        k.order[places_for(k.starts, k.hand_starts, params, cell, i).first + k.arrivals[i]] = i;
    }
}

NATIVE(sort_reorder) {
    int count = k.starts[params.grid.count];
    if (rows.first_row == 0)
        k.census[CENSUS_SORTED] = k.census[CENSUS_LISTED] = count;
    for_each_item (i, rows, count) {
        int from = k.order[i];
        k.new_positions[i] = k.positions[from];
        k.new_velocities[i] = k.velocities[from];
        k.new_ids[i] = k.ids[from];
    }
}
