// The 13/7 wavelet. Beyond either end, each half repeats its last texel.

#include "protocol/codec/film/sheet.h"

// One lifting step: `to` = `from` + `sign` × the lift of four others.
typedef struct lifting {
    int sign;
    int shift;
} lifting;

static const lifting guess = {-1, GUESS_SHIFT};
static const lifting update = {1, UPDATE_SHIFT};
static const lifting undo_guess = {1, GUESS_SHIFT};
static const lifting undo_update = {-1, UPDATE_SHIFT};

#ifdef __wasm__

typedef int16_t pair __attribute__((vector_size(16)));
typedef uint16_t wrapping_pair __attribute__((vector_size(16), aligned(8), may_alias));

// `lift` in lanes of 16 bits, which clang would widen to 32. Returns how many texels it did.
FILM_FORMULA int lift_pairs(const texel *from, texel *to, const texel *const taps[4], int count,
                            lifting how) {
    const wrapping_pair *a = (const wrapping_pair *)taps[0];
    const wrapping_pair *b = (const wrapping_pair *)taps[1];
    const wrapping_pair *c = (const wrapping_pair *)taps[2];
    const wrapping_pair *d = (const wrapping_pair *)taps[3];
    for (int i = 0; i < count / 2; i++) {
        wrapping_pair inner = b[i] + c[i];
        wrapping_pair bulge = (wrapping_pair)((pair)(inner - a[i] - d[i]) >> 3);
        pair lifted = (pair)(inner + bulge + (uint16_t)how.shift) >> (int16_t)how.shift;
        ((wrapping_pair *)to)[i] =
            ((const wrapping_pair *)from)[i] + (uint16_t)how.sign * (wrapping_pair)lifted;
    }
    return count & ~1;
}

#else
#define lift_pairs(from, to, taps, count, how) 0
#endif

FILM_FORMULA void lift_run(const texel *from, texel *to, const texel *const taps[4], int count,
                           lifting how) {
    const int16_t *a = (const int16_t *)taps[0];
    const int16_t *b = (const int16_t *)taps[1];
    const int16_t *c = (const int16_t *)taps[2];
    const int16_t *d = (const int16_t *)taps[3];
    const int16_t *before = (const int16_t *)from;
    int16_t *after = (int16_t *)to;
    int done = lift_pairs(from, to, taps, count, how);
#pragma omp simd
    for (int i = 4 * done; i < 4 * count; i++)
        after[i] = wrap16(before[i] + how.sign * lift(a[i], b[i], c[i], d[i], how.shift));
}

// An odd item lies after the even one of its index, and an even item after the odd one before it.
FILM_FORMULA void find_taps(const texel *others, int count, size_t stride, int index, lifting how,
                            const texel *taps[4]) {
    for (int i = 0; i < 4; i++)
        taps[i] = &others[(size_t)film_clamp(index + i - how.shift, 0, count - 1) * stride];
}

// Rows

FILM_FORMULA void lift_half(texel *half, int count, const texel *others, int other_count,
                            lifting how) {
    for (int i = 0; other_count > 0 && i < count;) {
        const texel *taps[4];
        find_taps(others, other_count, 1, i, how, taps);
        int inner = i >= how.shift ? other_count - 3 + how.shift - i : 0;
        int run = film_clamp(inner, 1, count - i);
        lift_run(&half[i], &half[i], taps, run, how);
        i += run;
    }
}

FILM_TARGETS void wavelet_split_row(const texel *restrict from, texel *restrict to, int length) {
    int odds = length / 2;
    int evens = length - odds;
    for (size_t i = 0; i < (size_t)odds; i++) {
        to[i] = from[2 * i];
        to[(size_t)evens + i] = from[2 * i + 1];
    }
    to[evens - 1] = from[2 * evens - 2];
    lift_half(&to[evens], odds, to, evens, guess);
    lift_half(to, evens, &to[evens], odds, update);
}

FILM_FORMULA void merge_row_in_place(texel *restrict halves, texel *restrict to, int length) {
    int odds = length / 2;
    int evens = length - odds;
    lift_half(halves, evens, &halves[evens], odds, undo_update);
    lift_half(&halves[evens], odds, halves, evens, undo_guess);
    for (size_t i = 0; i < (size_t)odds; i++) {
        to[2 * i] = halves[i];
        to[2 * i + 1] = halves[(size_t)evens + i];
    }
    to[2 * evens - 2] = halves[evens - 1];
}

FILM_TARGETS void wavelet_merge_row(const texel *from, texel *to, int length) {
    texel halves[FILM_MAX_SIDE];
    __builtin_memcpy(halves, from, (size_t)length * sizeof *halves);
    merge_row_in_place(halves, to, length);
}

// Columns

// The rows that one level transforms, in one band.
typedef struct stack {
    int width;
    int count;
    size_t stride;
} stack;

FILM_FORMULA stack stack_of(const sheet *s, int band, int level) {
    return (stack){level_length(s->width, level), level_length(sheet_band_height(s, band), level),
                   sheet_row(s, 1 << level)};
}

// A guess is made for the odd row of that index, and an update for the even one.
FILM_FORMULA void lift_row(stack rows, int index, const texel *from, const texel *others, texel *to,
                           lifting how) {
    int parity = how.shift == GUESS_SHIFT;
    if (index < 0 || 2 * index + parity >= rows.count)
        return;
    size_t own = (size_t)(2 * index + parity) * rows.stride;
    if (rows.count == 1) {
        __builtin_memmove(to, from, (size_t)rows.width * sizeof *to);
        return;
    }
    const texel *taps[4];
    find_taps(&others[parity ? 0 : rows.stride], (rows.count + parity) / 2, 2 * rows.stride, index,
              how, taps);
    lift_run(&from[own], &to[own], taps, rows.width, how);
}

// The second step follows the first closely, while its rows are in the cache.
FILM_TARGETS void wavelet_split_columns(const sheet *s, int band, int level, const texel *from,
                                        texel *to) {
    stack rows = stack_of(s, band, level);
    for (int i = 0; i < rows.count / 2 + 2; i++) {
        lift_row(rows, i, from, from, to, guess);
        lift_row(rows, i - 1, from, to, to, update);
    }
}

FILM_TARGETS void wavelet_merge_columns(const sheet *s, int band, int level, const texel *from,
                                        texel *to) {
    stack rows = stack_of(s, band, level);
    for (int i = 0; i < rows.count / 2 + 2; i++) {
        lift_row(rows, i, from, from, to, undo_update);
        lift_row(rows, i - 2, from, to, to, undo_guess);
    }
}

void wavelet_merge_band(const sheet *s, int band, texel *coefficients) {
    for (int level = s->levels - 1; level >= 0; level--) {
        stack rows = stack_of(s, band, level);
        wavelet_merge_columns(s, band, level, coefficients, coefficients);
        for (size_t i = 0; i < (size_t)rows.count; i++)
            wavelet_merge_row(&coefficients[i * rows.stride], &coefficients[i * rows.stride],
                              rows.width);
    }
}
