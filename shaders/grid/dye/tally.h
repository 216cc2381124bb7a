// Adds to `tallies`.
#ifndef SHADERS_GRID_DYE_TALLY_H
#define SHADERS_GRID_DYE_TALLY_H

FORMULA void tally(WRITES(fixed_sum, tallies), int region, int entry, vec4 amount) {
    for (int colour = 0; colour < 3; colour++) {
        if (amount[colour] != 0.0f)
            FIXED_ADD(tallies[region * TALLY_SIZE + entry + colour], amount[colour]);
    }
}

#endif
