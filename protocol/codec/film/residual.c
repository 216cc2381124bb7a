// What is left of a sheet after its prediction: as elements, and as symbols.

#include "protocol/codec/film/sheet.h"

typedef int16_t pair __attribute__((vector_size(16), aligned(8), may_alias));
typedef uint16_t wrapping_pair __attribute__((vector_size(16)));

// Each texel's channel, in all four of its places.
#define SPREAD(two, channel)                                                                       \
    __builtin_shufflevector(two, two, channel, channel, channel, channel, 4 + (channel),           \
                            4 + (channel), 4 + (channel), 4 + (channel))

// A 3 by 3 matrix, given by its columns, times each of two texels.
FILM_FORMULA pair times(pair first, pair second, pair third, pair two) {
    wrapping_pair own = (wrapping_pair)two;
    return (pair)(SPREAD(own, 0) * (wrapping_pair)first + SPREAD(own, 1) * (wrapping_pair)second +
                  SPREAD(own, 2) * (wrapping_pair)third);
}

#define COLUMN(a, b, c) ((pair){a, b, c, 0, a, b, c, 0})

FILM_FORMULA pair to_luma_and_chroma(pair rgb) {
    return (times(COLUMN(1, 2, -1), COLUMN(2, 0, 2), COLUMN(1, -2, -1), rgb) + 2) >> 2;
}

FILM_FORMULA pair to_colours(pair mixed) {
    return times(COLUMN(1, 1, 1), COLUMN(1, 0, -1), COLUMN(-1, 1, -1), mixed);
}

// The last texel of an odd row is paired with nothing.
FILM_FORMULA pair load_pair(const texel *row, int x, int width) {
    const int16_t *own = row[x].at;
    return x + 1 < width ? *(const pair *)own : (pair){own[0], own[1], own[2], own[3]};
}

FILM_FORMULA void store_pair(texel *row, int x, int width, pair two) {
    if (x + 1 < width)
        *(pair *)&row[x] = two;
    else
        row[x] = (texel){{two[0], two[1], two[2], two[3]}};
}

void sheet_darken_row(const sheet *s, const dark_block *mask, int y, texel *row) {
    const dark_block *block = &mask[y / DARK_SIDE * sheet_blocks_across(s)];
    const int width = s->width;
    for (int first = 0; first < width; first += DARK_SIDE, block++) {
        unsigned bits = block->rows[y % DARK_SIDE];
        if (bits == 0xff && first + DARK_SIDE <= width) {
            __builtin_memset(&row[first], 0, DARK_SIDE * sizeof *row);
            continue;
        }
        for (int x = first; bits && x < width; x++, bits >>= 1) {
            if (bits & 1)
                row[x] = (texel){0};
        }
    }
}

FILM_TARGETS void sheet_subtract_row(const sheet *s, const texel *source, const texel *predicted,
                                     texel *residual) {
    const int width = s->width;
    const bool is_dye = s->use == SHEET_DYE;
    for (int x = 0; x < width; x += 2) {
        pair left = load_pair(source, x, width) - load_pair(predicted, x, width);
        store_pair(residual, x, width, is_dye ? to_luma_and_chroma(left) : left);
    }
}

FILM_TARGETS void sheet_add_row(const sheet *s, const texel *residual, texel *row) {
    const int width = s->width;
    const bool is_dye = s->use == SHEET_DYE;
    for (int x = 0; x < width; x += 2) {
        pair added = load_pair(residual, x, width);
        wrapping_pair sum = (wrapping_pair)(is_dye ? to_colours(added) : added) +
                            (wrapping_pair)load_pair(row, x, width);
        store_pair(row, x, width, (pair)sum);
    }
    const int16_t least = (int16_t)least_element(s->use);
    int16_t *elements = (int16_t *)row;
    for (int i = 0; i < 4 * width; i++) {
        int16_t raised = elements[i] < least ? least : elements[i];
        elements[i] = raised > FILM_TOP ? FILM_TOP : raised;
    }
}

// The part of a row that lies in one subband, with its steps for four texels.
typedef struct segment {
    int first;
    int end;
    int steps[16];
} segment;

// They are numbered from the right. Returns false past the last.
FILM_FORMULA bool find_segment(const sheet *s, int y, int index, segment *found) {
    int own_level = __builtin_ctz((unsigned)y | 1u << s->levels);
    bool is_high_row = own_level < s->levels;
    int last = is_high_row ? own_level + 1 : s->levels;
    if (index > last)
        return false;
    int level = index < last ? index : last - 1;
    int highs = (index < last) + (is_high_row && level == own_level);
    found->first = index < last ? level_length(s->width, level + 1) : 0;
    found->end = level_length(s->width, index);
    for (int channel = 0; channel < 4; channel++) {
        int step = subband_step(*s, level, highs, channel);
        for (int i = channel; i < 16; i += 4)
            found->steps[i] = step;
    }
    return true;
}

FILM_FORMULA void quantise_some(int16_t *restrict coefficients, int16_t *restrict symbols,
                                const int *steps, const int *inverses, int count) {
#pragma GCC unroll 1
    for (int i = 0; i < count; i++) {
        symbols[i] = (int16_t)quantised(coefficients[i], inverses[i]);
        coefficients[i] = (int16_t)dequantised(symbols[i], steps[i]);
    }
}

FILM_TARGETS void sheet_quantise_row(const sheet *s, int y, texel *coefficients, texel *symbols) {
    segment part;
    for (int index = 0; find_segment(s, y, index, &part); index++) {
        int inverses[16];
        for (int i = 0; i < 16; i++)
            inverses[i] = i < 4 ? step_inverse(part.steps[i]) : inverses[i - 4];
        int x = part.first;
        for (; x + 4 <= part.end; x += 4)
            quantise_some((int16_t *)&coefficients[x], (int16_t *)&symbols[x], part.steps, inverses,
                          16);
        quantise_some((int16_t *)&coefficients[x], (int16_t *)&symbols[x], part.steps, inverses,
                      4 * (part.end - x));
    }
}

// `dequantised`, with its product split so that it fits in 16 bits.
FILM_TARGETS void sheet_dequantise_row(const sheet *s, int y, const texel *symbols,
                                       texel *coefficients) {
    segment part;
    for (int index = 0; find_segment(s, y, index, &part); index++) {
        const int *steps = part.steps;
        pair whole =
            COLUMN((int16_t)(steps[0] >> 4), (int16_t)(steps[1] >> 4), (int16_t)(steps[2] >> 4));
        pair rest =
            COLUMN((int16_t)(steps[0] & 15), (int16_t)(steps[1] & 15), (int16_t)(steps[2] & 15));
        for (int x = part.first; x < part.end; x += 2) {
            pair own = load_pair(symbols, x, part.end);
            pair low = ((own & 15) * rest + 8 + (own < 0)) >> 4;
            wrapping_pair high = (wrapping_pair)own * (wrapping_pair)whole +
                                 (wrapping_pair)(own >> 4) * (wrapping_pair)rest;
            store_pair(coefficients, x, part.end, (pair)(high + (wrapping_pair)low));
        }
    }
}
