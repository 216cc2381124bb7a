// The work of dye_balance on one region.
#ifndef SHADERS_GRID_DYE_BALANCE_H
#define SHADERS_GRID_DYE_BALANCE_H

// The share of `amount` that is no more than `allowed`.
FORMULA float share_within(float amount, float allowed) {
    return amount > max(allowed, 0.0f) ? max(allowed, 0.0f) / amount : 1.0f;
}

FORMULA void balance_region(WRITES(fixed_sum, tallies), WRITES(vec4, shares), int region) {
    int first = region * TALLY_SIZE;
    vec4 gain_share = NO_DYE;
    vec4 loss_share = NO_DYE;
    for (int colour = 0; colour < 3; colour++) {
        float gained = fixed_to_float(tallies[first + TALLY_GAINED + colour]);
        float lost = fixed_to_float(tallies[first + TALLY_LOST + colour]);
        float escaped = fixed_to_float(tallies[first + TALLY_ESCAPED + colour]);
        gain_share[colour] = share_within(gained, lost - escaped);
        loss_share[colour] = share_within(lost, gained + escaped);
    }
    shares[2 * region] = gain_share;
    shares[2 * region + 1] = loss_share;

    for (int i = first; i < first + TALLY_SIZE; i++)
        tallies[i] = fixed_from_float(0.0f);
}

#endif
