// The work of supply_vet on one offer.
#ifndef SHADERS_LIQUID_SUPPLY_VET_H
#define SHADERS_LIQUID_SUPPLY_VET_H

// Distances to the nearest particle.
#define TAKEN 0.75f
#define ROOMY 0.9f
// An emitter cannot add to liquid that is this dense.
#define STALLING_DENSITY 1.1f

FORMULA void vet_offer(READS(vec4, offers), READS(source, sources), READS(int, starts),
                       READS(vec4, positions), WRITES(int, marks), WRITES(int, crowded), portion p,
                       int i) {
    vec4 at = offers[p.first + i];
    float nearest = REACH * REACH;
    float crowd = 0.0f;
    for (int run = 0; run < runs_near(p.now.grid); run++) {
        span near = cells_near(p.now.grid, at, at, run);
        for (int j = starts[near.first]; j < starts[near.end]; j++) {
            vec4 other = positions[j];
            float squared = dot3(at - other, at - other);
            nearest = min(nearest, squared);
            crowd += other[3] * poly6(squared);
        }
    }

    bool may_crowd = sources[to_int(at[3])].dye[3] > 0.0f;
    bool has_room =
        may_crowd ? crowd * p.now.density_scale < STALLING_DENSITY : nearest > TAKEN * TAKEN;
    marks[i] = has_room ? 1 : 0;
    crowded[i] = nearest < ROOMY * ROOMY ? 1 : 0;
}

#endif
