#include "shaders/codec/fill.h"
#include "sim/compute/native.h"

NATIVE_PART int first_item(band rows) {
    return rows.first_row * CODEC_ROW;
}

NATIVE_PART int end_item(claim_lattice l, band rows) {
    return min(rows.end_row * CODEC_ROW, l.count);
}

NATIVE(codec_clear) {
    for (int i = first_item(rows); i < end_item(params, rows); i++)
        k.claims[i] = 0;
}

NATIVE(codec_claim) {
    for (int i = 0; i < params.count; i++) {
        unrolled_for (int corner = 0; corner < 8; corner++) {
            bid made = bid_for(params, k.positions[i], i, corner);
            uint held = k.claims[made.index];
            k.claims[made.index] = made.claim > held ? made.claim : held;
        }
    }
}

NATIVE(codec_fill) {
    for (int i = first_item(rows); i < end_item(params, rows); i++)
        k.filled[i] = filled_word(params, k.claims, i);
}

NATIVE(codec_point) {
    for (int i = first_item(rows); i < end_item(params, rows); i++) {
        uint particle = k.claims[k.cells[i]] & CLAIMANT_MASK;
        float id = k.ids[particle];
        k.offsets[i] = packed_offset(params, k.positions[particle], to_int(k.cells[i]));
        k.claimants[i] = k.dye[to_int(id)];
        k.claimants[i][3] = id;
    }
}
