// The work of supply_retire on one particle.
#ifndef SHADERS_LIQUID_SUPPLY_RETIRE_H
#define SHADERS_LIQUID_SUPPLY_RETIRE_H

FORMULA void retire_particle(READS(int, census), READS(int, ranks), READS(float, ids),
                             WRITES(vec4, positions), WRITES(float, free_ids), WRITES(vec4, dye),
                             portion p, int i) {
    if (ranks[i + 1] == ranks[i])
        return;
    int place = census[CENSUS_LISTED] - ranks[p.end] + ranks[i];
    free_ids[place] = ids[i] - to_float(place);
    dye[to_int(ids[i])] = NOTHING;
    positions[i][0] = -2.0f * REACH;
}

#endif
