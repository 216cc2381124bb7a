// The work of solids_weigh on one particle of a wall.
#ifndef SHADERS_LIQUID_SOLIDS_WEIGH_H
#define SHADERS_LIQUID_SOLIDS_WEIGH_H

// It gives a wall the density of rest in its own midst.
FORMULA float wall_weight(READS(int, starts), READS(vec4, positions), portion p, vec4 at) {
    if (cell_at(p.now.grid, at) < 0)
        return 1.0f;
    float crowd = 0.0f;
    for (int run = 0; run < runs_near(p.now.grid); run++) {
        span near = cells_near(p.now.grid, at, at, run);
        for (int j = starts[near.first]; j < starts[near.end]; j++)
            crowd += poly6(dot3(at - positions[j], at - positions[j]));
    }
    return 1.0f / (max(crowd, poly6(0.0f)) * p.now.density_scale);
}

#endif
