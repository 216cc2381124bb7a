// The density map. Each individual adds a whole number to its cell, so the order does not matter.
#ifndef SHADERS_SWARM_MAP_H
#define SHADERS_SWARM_MAP_H

#include "shaders/common/cell.h"
#include "shaders/common/lattice.h"
#include "shaders/swarm/setting.h"

// What an individual adds in all. The largest swarm in one cell then fits 32 bits.
#define MARK_WEIGHT 255u

STRUCT(map_params) {
    lattice cells;
    vec2 cells_per_grain;
    int count;
    int is_flock;
    float scale; // From a tally to a value.
};

// It shares its weight between two of the three channels.
STRUCT(mark) {
    int first; // These two are places among the tallies.
    int second;
    uint second_weight;
};

// From 0 to 3, round the circle from +x. It follows the angle to within a few degrees.
FORMULA float hue_of_heading(float x, float y) {
    float quarter = fabsf(y) / max(fabsf(x) + fabsf(y), 1e-20f);
    float half_turn = x >= 0.0f ? quarter : 2.0f - quarter;
    return 0.75f * (y >= 0.0f ? half_turn : 4.0f - half_turn);
}

// From the first channel at birth to the last at death.
FORMULA float hue_of_phase(float phase) {
    return 2.0f * phase;
}

FORMULA mark mark_of(map_params map, float across, float up, float hue) {
    int x = to_int(clamp(across * map.cells_per_grain.x, 0.0f, to_float(map.cells.columns - 1)));
    int y = to_int(clamp(up * map.cells_per_grain.y, 0.0f, to_float(map.cells.rows - 1)));
    int steps = to_int(clamp(hue * 256.0f, 0.0f, 767.0f));
    int channel = steps >> 8;

    mark made;
    made.first = 4 * lattice_index(map.cells, x, y) + channel;
    made.second = made.first + (channel == 2 ? -2 : 1);
    made.second_weight = to_uint(steps & 255);
    return made;
}

#endif
