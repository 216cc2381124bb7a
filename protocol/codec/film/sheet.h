// A sheet's buffers, and the work on their rows. Decoders and the native kernels both call these.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "protocol/codec/film/formulas.h"

// A pixel's elements, or its coefficients. Spare channels are zero.
typedef struct texel {
    _Alignas(8) int16_t at[4];
} texel;

// A block of the mask: a byte for each row, from the lowest, with the leftmost pixel lowest.
typedef struct dark_block {
    _Alignas(8) uint8_t rows[DARK_SIDE];
} dark_block;

// The function is compiled twice, and the loader picks what the processor has.
// That choice would run before ThreadSanitizer has started.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define FILM_TARGETS __attribute__((flatten, target_clones("arch=x86-64-v3", "default")))
#else
#define FILM_TARGETS
#endif

// A picture's sheet, with its bands and levels; and the sheet of its flow.
sheet sheet_of_picture(int use, int channels, int width, int height, int pitch);
sheet sheet_of_flow(const sheet *picture);

int sheet_band_count(const sheet *s);
int sheet_band_height(const sheet *s, int band);
// It includes a row and a pixel to spare, which interpolation reads and gives no weight.
size_t sheet_texel_count(const sheet *s);
int sheet_blocks_across(const sheet *s);
size_t sheet_block_count(const sheet *s);

static inline size_t sheet_row(const sheet *s, int y) {
    return (size_t)y * (size_t)s->width;
}

// predict.c

void sheet_predict_row(const sheet *s, const texel *earlier, const texel *flow, int y, texel *row);
// The rows of `earlier` that a band's prediction can read.
void sheet_find_reach(const sheet *s, const texel *flow, int band, int *first_row, int *end_row);

// residual.c

void sheet_darken_row(const sheet *s, const dark_block *mask, int y, texel *row);
// A dye's residual is in Y, Co and Cg.
void sheet_subtract_row(const sheet *s, const texel *source, const texel *predicted,
                        texel *residual);
void sheet_add_row(const sheet *s, const texel *residual, texel *row);
// Leaves the coefficients as a decoder will find them.
void sheet_quantise_row(const sheet *s, int y, texel *coefficients, texel *symbols);
void sheet_dequantise_row(const sheet *s, int y, const texel *symbols, texel *coefficients);

// wavelet.c. A level's rows are every 2^level of a band's, from its left end. Along a row it leaves
// the low half and then the high; the rows stay in place, and the odd ones become high.

void wavelet_split_row(const texel *from, texel *to, int length);
void wavelet_merge_row(const texel *from, texel *to, int length);
// These take the first row of a band. A merge may be in place.
void wavelet_split_columns(const sheet *s, int band, int level, const texel *from, texel *to);
void wavelet_merge_columns(const sheet *s, int band, int level, const texel *from, texel *to);
// The whole inverse transform, in place.
void wavelet_merge_band(const sheet *s, int band, texel *coefficients);
