// The work of pipes_carry on one cell.
#ifndef SHADERS_PIPES_CARRY_H
#define SHADERS_PIPES_CARRY_H

#define CLEAR_DYE vec4(0.0f, 0.0f, 0.0f, 0.0f)

// Half of the monotonised central slope, or none at an extreme.
FORMULA vec4 half_slope(vec4 behind, vec4 ahead) {
    vec4 central = (behind + ahead) * 0.25f;
    return max(min(min(behind, ahead), central), CLEAR_DYE) +
           min(max(max(behind, ahead), central), CLEAR_DYE);
}

// `way` leads from the upwind cell to the face. `share` is the Courant number there.
FORMULA vec4 dye_at_face(READS(vec4, dye), int upwind, int way, bool has_slope, float share) {
    vec4 own = dye[upwind];
    if (!has_slope)
        return own;
    return own +
           half_slope(own - dye[upwind - way], dye[upwind + way] - own) * max(1.0f - share, 0.0f);
}

// It counts only how what crosses differs from the cell's own dye. That changes nothing in a solved
// flow, and keeps a painted one from piling dye up.
FORMULA vec4 carry_cell(READS(vec4, held), READS(vec4, dye), WRITES(fixed_sum, tallies),
                        carry_params p, wet_cell cell, vec4 flux) {
    vec4 own = dye[cell.index];
    vec4 gain = CLEAR_DYE;
    vec4 outflow = flux * p.seconds;
    unrolled_for (int face = 0; face < 4; face++) {
        int way = (face < 2 ? 1 : p.stride) * (face % 2 == 0 ? -1 : 1);
        float leaving = outflow[face];
        bool is_out = leaving > 0.0f;
        if (leaving != 0.0f) {
            bool has_slope = (cell.links & (is_out ? SLOPES_OUT : SLOPES_IN) << face) != 0;
            gain += (own - dye_at_face(PASS(dye), is_out ? cell.index : cell.index + way,
                                       is_out ? way : -way, has_slope,
                                       fabsf(leaving) / cell.openings[face])) *
                    leaving;
        }
        float rate = face < 2 ? p.diffusion.x : p.diffusion.y;
        if (rate > 0.0f && (cell.links & DIFFUSES << face) != 0)
            gain += (dye[cell.index + way] - own) * (rate * cell.openings[face]);
    }
    if (cell.source < 0)
        return max(own + gain / cell.room, CLEAR_DYE) * (1.0f - p.fading);

    vec4 taken = gain - own * (outflow[0] + outflow[1] + outflow[2] + outflow[3]);
    for (int colour = 0; colour < 3 && cell.source < p.tallied; colour++) {
        if (taken[colour] != 0.0f)
            FIXED_ADD(tallies[3 * cell.source + colour], taken[colour]);
    }
    return held[cell.source];
}

#endif
