// The work of sweep_share on one region.
#ifndef SHADERS_GRID_SWEEP_SHARE_H
#define SHADERS_GRID_SWEEP_SHARE_H

// A region is squeezed if this share of the flow through its moving walls vanishes in it.
#define SQUEEZED_SHARE 0.25f
// Less dye is within the rounding of its sum.
#define LEAST_WEIGHT 1e-6f
#define MOST_FACTOR 1e6f

FORMULA float entered(WRITES(fixed_sum, ledgers), int region, int entry) {
    return fixed_to_float(ledgers[region * LEDGER_SIZE + entry]);
}

// What makes a weight into an amount, as far as the limits allow.
FORMULA float factor_for(float amount, float weight, float least, float most) {
    return weight > LEAST_WEIGHT ? clamp(amount / weight, least, most) : 0.0f;
}

// How much denser the walls have made all the region.
FORMULA float squeeze_of(WRITES(fixed_sum, ledgers), int region) {
    float vanished = entered(PASS(ledgers), region, LEDGER_AREA + 1);
    if (fabsf(vanished) < SQUEEZED_SHARE * entered(PASS(ledgers), region, LEDGER_WALLS + 1))
        return 0.0f;
    return entered(PASS(ledgers), region, LEDGER_WALLS) /
           max(entered(PASS(ledgers), region, LEDGER_AREA), 1.0f);
}

FORMULA void share_colour(WRITES(fixed_sum, ledgers), WRITES(vec4, factors), int region, int colour,
                          float owed) {
    float slack = entered(PASS(ledgers), region, LEDGER_SLACK + colour);
    float room = entered(PASS(ledgers), region, LEDGER_ROOM + colour);
    float spare = entered(PASS(ledgers), region, LEDGER_SPARE + colour);
    float near = entered(PASS(ledgers), region, LEDGER_NEAR + colour);
    float held = entered(PASS(ledgers), region, LEDGER_HELD + colour);
    float at_wall = entered(PASS(ledgers), region, LEDGER_AT_WALL + colour);

    // Edges that are too few to take a whole cell's sweep take the same share of every amount. If
    // they took all the small ones, which have one sign, they would wear away.
    float edges = slack + 0.5f * (room + spare);
    float to_edges = at_wall > edges ? owed * edges / at_wall : owed;
    float of_slack = factor_for(to_edges, slack, -1.0f, 1.0f);
    float of_room = factor_for(to_edges - of_slack * slack, room, 0.0f,
                               near > LEAST_WEIGHT ? 1.0f : MOST_FACTOR);
    float of_spare = factor_for(to_edges - of_slack * slack, spare, -1.0f, 0.0f);
    float left = owed - of_slack * slack - of_room * room - of_spare * spare;

    float squeeze = squeeze_of(PASS(ledgers), region);
    float of_held = factor_for(left, held, min(squeeze, 0.0f), max(squeeze, 0.0f));
    int first = region * FACTOR_COUNT;
    factors[first + WEIGHT_OF(LEDGER_SLACK)][colour] = of_slack;
    factors[first + WEIGHT_OF(LEDGER_ROOM)][colour] = of_room;
    factors[first + WEIGHT_OF(LEDGER_SPARE)][colour] = of_spare;
    factors[first + WEIGHT_OF(LEDGER_HELD)][colour] = of_held;
    factors[first + WEIGHT_OF(LEDGER_NEAR)][colour] =
        factor_for(left - of_held * held, near, -1.0f, MOST_FACTOR);
}

FORMULA void share_region(READS(vec4, shares), WRITES(fixed_sum, ledgers), WRITES(vec4, factors),
                          float keep, int region) {
    vec4 repaid = shares[region * SHARES_SIZE + SHARE_PUSHED];
    for (int colour = 0; colour < 3; colour++) {
        float owed = entered(PASS(ledgers), region, LEDGER_OWED + colour) - repaid[colour];
        share_colour(PASS(ledgers), PASS(factors), region, colour, owed * keep);
    }
    for (int i = 0; i < LEDGER_SIZE; i++)
        ledgers[region * LEDGER_SIZE + i] = fixed_from_float(0.0f);
}

#endif
