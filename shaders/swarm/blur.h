// A cell of the density map is blurred over those around it, which keeps the total. Reads
// `tallies`.
#ifndef SHADERS_SWARM_BLUR_H
#define SHADERS_SWARM_BLUR_H

#include "shaders/swarm/map.h"

FORMULA vec4 map_value(READS(uint, tallies), map_params map, int x, int y) {
    vec4 sum = NOTHING;
    unrolled_for (int i = 0; i < 9; i++) {
        int column = clamp(x + i % 3 - 1, 0, map.cells.columns - 1);
        int row = clamp(y + i / 3 - 1, 0, map.cells.rows - 1);
        int at = 4 * lattice_index(map.cells, column, row);
        float weight = (i % 3 == 1 ? 0.5f : 0.25f) * (i / 3 == 1 ? 0.5f : 0.25f);
        sum += vec4(to_float(tallies[at]), to_float(tallies[at + 1]), to_float(tallies[at + 2]),
                    0.0f) *
               weight;
    }
    return sum * map.scale;
}

#endif
