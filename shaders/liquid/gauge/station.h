// The work of gauge_station on one place.
#ifndef SHADERS_LIQUID_GAUGE_STATION_H
#define SHADERS_LIQUID_GAUGE_STATION_H

#include "shaders/liquid/gauge/reading.h"

// Densities of the liquid alone. No single particle reaches that of the surface.
#define DAMP 0.15f
#define SURFACE 0.5f
// Of the walls alone.
#define COVERED 0.1f
// The share of a place's surroundings that the walls of a corner leave.
#define LEAST_ROOM 0.2f

#define SOUNDING_STEP 0.5f

FORMULA vec4 interpolate(READS(int, starts), READS(vec4, positions), READS(vec4, velocities),
                         READS(vec2, densities), READS(float, ids), READS(vec4, dye), substep now,
                         vec4 at, float walls) {
    float sum = 0.0f;
    float weights = 0.0f;
    for (int run = 0; run < runs_near(now.grid); run++) {
        span near = cells_near(now.grid, at, at, run);
        for (int j = starts[near.first]; j < starts[near.end]; j++) {
            vec4 other = positions[j];
            float weight = other[3] * poly6(dot3(at - other, at - other));
            sum += weight * read_particle(PASS(velocities), PASS(densities), PASS(ids), PASS(dye),
                                          to_int(at[3]), j);
            weights += weight;
        }
    }
    float least = DAMP * max(1.0f - walls, LEAST_ROOM);
    return weights * now.density_scale > least ? vec4(sum / weights, 1.0f, 0.0f, 0.0f) : NOTHING;
}

FORMULA float liquid_at(READS(int, starts), READS(vec4, positions), substep now, vec4 at) {
    float crowd = 0.0f;
    ADD_CROWD(crowd, now.grid, at, starts, positions)
    return crowd * now.density_scale;
}

FORMULA bool is_by_wall(READS(int, wall_starts), READS(vec4, wall_positions), substep now,
                        vec4 at) {
    float walls = 0.0f;
    ADD_CROWD(walls, now.grid, at, wall_starts, wall_positions)
    return walls * now.density_scale >= COVERED;
}

// The height of the air under a surface, or a negative one if the liquid rests on something.
FORMULA float air_beneath(READS(int, starts), READS(vec4, positions), READS(int, wall_starts),
                          READS(vec4, wall_positions), substep now, vec4 at) {
    while (at[1] > 2.0f) {
        at[1] -= 1.0f;
        if (liquid_at(PASS(starts), PASS(positions), now, at) < DAMP)
            return is_by_wall(PASS(wall_starts), PASS(wall_positions), now, at) ? -1.0f : at[1];
    }
    return -1.0f;
}

// From under water it looks up for the surface, and from above it looks down, past what is falling.
FORMULA vec4 sound(READS(int, starts), READS(vec4, positions), READS(int, wall_starts),
                   READS(vec4, wall_positions), substep now, vec4 at) {
    float here = liquid_at(PASS(starts), PASS(positions), now, at);
    bool is_under = here > SURFACE;
    float stride = is_under ? SOUNDING_STEP : -SOUNDING_STEP;
    while (at[1] > 0.0f || is_under) {
        float before = here;
        at[1] += stride;
        here = liquid_at(PASS(starts), PASS(positions), now, at);
        if ((here > SURFACE) == is_under)
            continue;

        at[1] -= stride * (here - SURFACE) / (here - before);
        float air = is_under ? -1.0f
                             : air_beneath(PASS(starts), PASS(positions), PASS(wall_starts),
                                           PASS(wall_positions), now, at);
        if (air < 0.0f)
            return vec4(at[1], 1.0f,
                        is_by_wall(PASS(wall_starts), PASS(wall_positions), now, at) ? 0.0f : 1.0f,
                        0.0f);
        at[1] = air;
        here = 0.0f;
    }
    return NOTHING;
}

FORMULA vec4 measure_station(READS(int, starts), READS(vec4, positions), READS(vec4, velocities),
                             READS(vec2, densities), READS(float, ids), READS(vec4, dye),
                             READS(int, wall_starts), READS(vec4, wall_positions), substep now,
                             vec4 at) {
    float walls = 0.0f;
    ADD_CROWD(walls, now.grid, at, wall_starts, wall_positions)
    walls *= now.density_scale;
    if (to_int(at[3]) == GAUGE_LEVEL) {
        // On a floor the liquid seems too thin to be under water, so it looks from a little higher.
        vec4 higher = at + along_axis(1, 1.0f);
        bool is_on_floor =
            walls > COVERED && liquid_at(PASS(starts), PASS(positions), now, higher) > SURFACE;
        return sound(PASS(starts), PASS(positions), PASS(wall_starts), PASS(wall_positions), now,
                     is_on_floor ? higher : at);
    }
    return interpolate(PASS(starts), PASS(positions), PASS(velocities), PASS(densities), PASS(ids),
                       PASS(dye), now, at, walls);
}

#endif
