#ifndef SHADERS_CODEC_FILL_H
#define SHADERS_CODEC_FILL_H

#include "shaders/codec/kernels.h"

// A cell with claims on all six sides is a gap between particles, and counts as filled.
FORMULA uint filled_word(claim_lattice l, READS(uint, claims), int word) {
    int row = word / l.row_words;
    int y = row / l.layers;
    int z = row % l.layers;
    int along_z = claim_index(l, 0, 0, 1);
    int along_y = claim_index(l, 0, 1, 0);
    bool is_inner_row = y > 0 && y < l.rows - 1 && z > 0 && z < l.layers - 1;
    uint bits = 0u;
    for (int bit = 0; bit < 32; bit++) {
        int x = 32 * (word % l.row_words) + bit;
        int i = 32 * word + bit;
        bool is_filled =
            claims[i] != 0u ||
            (is_inner_row && x > 0 && x < l.columns - 1 && claims[i - 1] != 0u &&
             claims[i + 1] != 0u && claims[i - along_z] != 0u && claims[i + along_z] != 0u &&
             claims[i - along_y] != 0u && claims[i + along_y] != 0u);
        bits |= is_filled ? 1u << bit : 0u;
    }
    return bits;
}

#endif
