// Moves a region's three sums into a vec4, and clears them. A macro, so that it can write any
// buffer.
#ifndef SHADERS_GRID_TAKE_TOTALS_H
#define SHADERS_GRID_TAKE_TOTALS_H

#define TAKE_TOTALS(sums, region, taken)                                                           \
    do {                                                                                           \
        for (int which = 0; which < 3; which++) {                                                  \
            (taken)[which] = fixed_to_float(sums[3 * (region) + which]);                           \
            sums[3 * (region) + which] = fixed_from_float(0.0f);                                   \
        }                                                                                          \
        (taken)[3] = 0.0f;                                                                         \
    } while (false)

#endif
