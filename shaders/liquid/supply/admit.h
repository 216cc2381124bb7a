// The work of supply_admit on one offer.
#ifndef SHADERS_LIQUID_SUPPLY_ADMIT_H
#define SHADERS_LIQUID_SUPPLY_ADMIT_H

#include "shaders/common/random.h"

// Without it, a column of particles could balance on its end for ever.
#define JITTER 0.004f

FORMULA vec4 jitter_of(substep now, int id) {
    vec4 shares = vec4(random_share(now.seed, id), random_share(now.seed + 1u, id),
                       now.grid.layers > 1 ? random_share(now.seed + 2u, id) : 0.5f, 0.5f);
    return (shares - 0.5f) * JITTER;
}

FORMULA void admit_offer(READS(vec4, offers), READS(source, sources), READS(int, ranks),
                         READS(int, crowded), READS(float, free_ids), WRITES(int, census),
                         WRITES(vec4, positions), WRITES(vec4, velocities), WRITES(vec2, densities),
                         WRITES(float, ids), WRITES(vec4, dye), portion p, int i) {
    if (i == 0) {
        int count = min(census[CENSUS_SORTED] + ranks[p.end - p.first], p.limit);
        census[CENSUS_LISTED] = count;
        census[CENSUS_MOST] = max(census[CENSUS_MOST], count);
    }
    int place = census[CENSUS_SORTED] + ranks[i];
    if (ranks[i + 1] == ranks[i] || place >= p.limit)
        return;

    vec4 at = offers[p.first + i];
    source from = sources[to_int(at[3])];
    int id = clamp(place + to_int(free_ids[place]), 0, p.limit - 1);
    float presence = min(from.velocity[3], crowded[i] == 1 ? FAINT : 1.0f);
    positions[place] = with_fourth(at + jitter_of(p.now, id), presence);
    velocities[place] = spatial(from.velocity);
    // It may be beside a wall, for all that is known.
    densities[place] = vec2(1.0f, 1.0f);
    ids[place] = to_float(id);
    dye[id] = spatial(from.dye);
}

#endif
