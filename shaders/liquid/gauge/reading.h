// A reading of one particle.
#ifndef SHADERS_LIQUID_GAUGE_READING_H
#define SHADERS_LIQUID_GAUGE_READING_H

FORMULA float read_particle(READS(vec4, velocities), READS(vec2, densities), READS(float, ids),
                            READS(vec4, dye), int reading, int i) {
    if (reading == GAUGE_DENSITY)
        return densities[i].x;
    if (reading == GAUGE_EXCESS || reading == GAUGE_WALL_EXCESS)
        return reading == GAUGE_EXCESS || densities[i].y > 0.0f ? excess_of(densities[i].x) : 0.0f;
    if (reading == GAUGE_SPEED)
        return length3(velocities[i]);
    if (reading >= GAUGE_VELOCITY && reading < GAUGE_INK)
        return velocities[i][reading - GAUGE_VELOCITY];

    vec4 colour = dye[to_int(ids[i])];
    if (reading == GAUGE_INK)
        return colour[0] + colour[1] + colour[2];
    return colour[min(reading, 3)];
}

#endif
