// The work of dye_balance on one region.
#ifndef SHADERS_GRID_DYE_BALANCE_H
#define SHADERS_GRID_DYE_BALANCE_H

// The share of `amount` that is no more than `allowed`.
FORMULA float share_within(float amount, float allowed) {
    return amount > max(allowed, 0.0f) ? max(allowed, 0.0f) / amount : 1.0f;
}

FORMULA void balance_region(WRITES(fixed_sum, tallies), WRITES(vec4, shares), int region) {
    int first = region * TALLY_SIZE;
    uint any_bits = 0u;
    unrolled_for (int i = 0; i < TALLY_SIZE; i++)
        any_bits |= tallies[first + i].fraction | tallies[first + i].whole;

    // Most of the regions that a world may have do not exist.
    bool is_idle = any_bits == 0u;
    vec4 of_gains = vec4(1.0f, 1.0f, 1.0f, 0.0f);
    vec4 of_losses = of_gains;
    vec4 let_in = NO_DYE;
    for (int colour = 0; colour < 3 && !is_idle; colour++) {
        float gained = fixed_to_float(tallies[first + TALLY_GAINED + colour]);
        float lost = fixed_to_float(tallies[first + TALLY_LOST + colour]);
        float missing = fixed_to_float(tallies[first + TALLY_MISSING + colour]);
        float pushed = fixed_to_float(tallies[first + TALLY_PUSHED + colour]);
        let_in[colour] = clamp(gained - lost + missing, min(pushed, 0.0f), max(pushed, 0.0f));
        missing -= let_in[colour];
        of_gains[colour] = share_within(gained, lost - missing);
        of_losses[colour] = share_within(lost, gained + missing);
    }
    shares[region * SHARES_SIZE + SHARE_OF_GAINS] = of_gains;
    shares[region * SHARES_SIZE + SHARE_OF_LOSSES] = of_losses;
    shares[region * SHARES_SIZE + SHARE_PUSHED] = let_in;

    for (int i = first; i < first + TALLY_SIZE && !is_idle; i++)
        tallies[i] = fixed_from_float(0.0f);
}

#endif
