// The work of gauge_region on every `stride`th particle of a region.
#ifndef SHADERS_LIQUID_GAUGE_REGION_H
#define SHADERS_LIQUID_GAUGE_REGION_H

#include "shaders/liquid/distance.h"
#include "shaders/liquid/gauge/reading.h"

FORMULA span particles_of(READS(int, starts), cell_grid g, region r, int piece) {
    span found;
    if (r.part_index == 0) {
        int each = starts[g.count] / r.end + 1;
        found.first = piece * each;
        found.end = min(found.first + each, starts[g.count]);
        return found;
    }
    int start =
        row_start(g, r.first_row + piece % r.row_count, r.first_layer + piece / r.row_count);
    found.first = starts[start + r.first_column];
    found.end = starts[start + r.end_column];
    return found;
}

FORMULA vec4 measure_region(READS(part, parts), READS(float, pool), READS(int, starts),
                            READS(vec4, positions), READS(vec4, velocities), READS(vec2, densities),
                            READS(float, ids), READS(vec4, dye), cell_grid g, region r, int offset,
                            int stride) {
    vec4 result = NO_READINGS;
    for (int piece = r.first; piece < (r.part_index == 0 ? r.first + 1 : r.end); piece++) {
        span found = particles_of(PASS(starts), g, r, piece);
        for (int i = found.first + offset; i < found.end; i += stride) {
            if (r.part_index > 0 && !part_contains(PASS(pool), parts[r.part_index], positions[i]))
                continue;
            float value = read_particle(PASS(velocities), PASS(densities), PASS(ids), PASS(dye),
                                        r.reading, i);
            float above = value > r.threshold ? 1.0f : 0.0f;
            result = reduce_pair(result, vec4(value, 1.0f, above, r.sign * value));
        }
    }
    return result;
}

#endif
