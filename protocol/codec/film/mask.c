// A block of the mask is clear, dark or mixed. A mixed one is as it was, or has a bit for each
// pixel.

#include "protocol/codec/film/symbols.h"

typedef enum shade {
    SHADE_CLEAR,
    SHADE_DARK,
    SHADE_MIXED,
    SHADE_COUNT,
} shade;

typedef struct mask_models {
    bit_model is_row_kept[2];
    bit_model is_lit[SHADE_COUNT][SHADE_COUNT][SHADE_COUNT][SHADE_COUNT];
    bit_model is_mixed[SHADE_COUNT][2];
    bit_model is_kept;
    bit_model is_pixel_dark[64];
} mask_models;

static uint64_t bits_of(const dark_block *block) {
    uint64_t bits;
    __builtin_memcpy(&bits, block, sizeof bits);
    return bits;
}

static shade shade_of(uint64_t bits) {
    return bits == 0 ? SHADE_CLEAR : bits == UINT64_MAX ? SHADE_DARK : SHADE_MIXED;
}

// The blocks before one, and what it was. Beyond the sheet they are clear.
typedef struct neighbours {
    uint64_t left;
    uint64_t below;
    uint64_t earlier;
    uint64_t earlier_right;
} neighbours;

static uint64_t code_pixels(coder *c, mask_models *m, neighbours n, uint64_t bits) {
    uint64_t coded = 0;
    unsigned below = (unsigned)(n.below >> 56) << 1;
    for (int y = 0; y < DARK_SIDE; y++) {
        unsigned row = n.left >> (8 * y + 7) & 1; // Shifted by one, with the pixel to its left.
        unsigned earlier = n.earlier >> 8 * y & 0xff;
        for (int x = 0; x < DARK_SIDE; x++) {
            unsigned context = (below >> x & 7) | (row >> x & 1) << 3 | (earlier >> x & 3) << 4;
            if (code_bit(c, &m->is_pixel_dark[context], bits >> (8 * y + x) & 1))
                row |= 2u << x;
        }
        coded |= (uint64_t)(row >> 1) << 8 * y;
        below = row;
    }
    return coded;
}

static uint64_t code_block(coder *c, mask_models *m, neighbours n, uint64_t bits) {
    shade was = shade_of(n.earlier);
    shade left = shade_of(n.left);
    shade below = shade_of(n.below);
    if (!code_bit(c, &m->is_lit[was][left][below][shade_of(n.earlier_right)], bits != UINT64_MAX))
        return UINT64_MAX;
    if (!code_bit(c, &m->is_mixed[was][left == SHADE_MIXED || below == SHADE_MIXED], bits != 0))
        return 0;
    if (was == SHADE_MIXED && code_bit(c, &m->is_kept, bits == n.earlier))
        return n.earlier;
    return code_pixels(c, m, n, bits);
}

static bool are_same(const dark_block *a, const dark_block *b, size_t count) {
    uint64_t difference = 0;
    for (size_t i = 0; i < count; i++)
        difference |= bits_of(&a[i]) ^ bits_of(&b[i]);
    return difference == 0;
}

void code_mask(coder *c, const sheet *s, bool is_fresh, const dark_block *earlier,
               dark_block *mask) {
    mask_models m = {0};
    size_t across = (size_t)sheet_blocks_across(s);
    bool is_row_kept = false;
    for (size_t first = 0; first < sheet_block_count(s) && !c->has_failed; first += across) {
        is_row_kept = !is_fresh && code_bit(c, &m.is_row_kept[is_row_kept],
                                            are_same(&earlier[first], &mask[first], across));
        for (size_t i = first; !is_row_kept && i < first + across; i++) {
            neighbours n = {
                .left = i > first ? bits_of(&mask[i - 1]) : 0,
                .below = first > 0 ? bits_of(&mask[i - across]) : 0,
                .earlier = is_fresh ? 0 : bits_of(&earlier[i]),
                .earlier_right = is_fresh || i + 1 == first + across ? 0 : bits_of(&earlier[i + 1]),
            };
            uint64_t bits = code_block(c, &m, n, bits_of(&mask[i]));
            if (c->is_reading)
                __builtin_memcpy(&mask[i], &bits, sizeof bits);
        }
    }
}
