// The arithmetic of a film, which is a field of cells from frame to frame. It is in what C and GLSL
// share, so that a device and every decoder get the same bits. docs/film.md specifies it.
//
// A frame codes two sheets: the flow, which says where each part of the picture was a frame ago,
// and then the picture, which is predicted by carrying the last one along the flow. Of each, the
// wavelet transform of what is left is quantised. The flow is not predicted: that costs more than
// it saves.
#ifndef PROTOCOL_CODEC_FILM_FORMULAS_H
#define PROTOCOL_CODEC_FILM_FORMULAS_H

#ifdef GLSL
#define FILM_FORMULA
#define wrap16(value) bitfieldExtract(value, 0, 16)
#else
#include <stdint.h>
#define FILM_FORMULA static inline __attribute__((always_inline))
#define wrap16(value) ((int16_t)(value))
typedef struct sheet sheet;
#endif

#define FILM_MAX_SIDE 16384
#define FILM_MAX_BANDS 8

// Elements are whole numbers within ±FILM_TOP. Dye is linear up to FILM_ONE, which is 1.
#define FILM_ONE 2040
#define FILM_TOP 6120
#define FILM_LEAST_HEADROOM 128 // Dye stays this far below the top, where it is about 1000.
#define FLOW_BITS 5             // A flow's elements are 32nds of a pixel.
#define DARK_SIDE 8             // Of the blocks of the mask, which holds elements at zero.

#define SHEET_FLOW 0
#define SHEET_DYE 1
#define SHEET_SIGNED 2

struct sheet {
    int use;
    int channels;
    int width;
    int height;
    int band_rows; // Each band is transformed and coded alone. It is a multiple of 32.
    int levels;
    int pitch;    // The flow has a node for each 2^pitch of the picture's pixels.
    int is_fresh; // 1 if it is predicted as zero.
    int step;     // In 16ths of an element.
    int loss;     // The share of dye that decays in the frame, in 4096ths.
    int dither;   // How that is rounded: it differs in each frame, so faint dye decays too.
};

FILM_FORMULA int film_clamp(int value, int low, int high) {
    return value < low ? low : (value > high ? high : value);
}

FILM_FORMULA int least_element(int use) {
    return use == SHEET_DYE ? 0 : -FILM_TOP;
}

// Prediction

FILM_FORMULA int flow_nodes(int pixels, int pitch) {
    return ((pixels - 1) >> pitch) + 2;
}

// Between two nodes. It is larger by 2^pitch.
FILM_FORMULA int between_nodes(int before, int after, int offset, int pitch) {
    return before * (1 << pitch) + (after - before) * offset;
}

// Of a value that has been through that twice.
FILM_FORMULA int flow_rounded(int value, int pitch) {
    return (value + (1 << (2 * pitch - 1))) >> (2 * pitch);
}

// Where a pixel was, in 32nds.
FILM_FORMULA int departure(int place, int flow, int length) {
    return film_clamp(place * 32 - flow, 0, (length - 1) * 32);
}

FILM_FORMULA int between_pixels(int before, int after, int offset) {
    return before + (((after - before) * offset + 16) >> FLOW_BITS);
}

// Above FILM_ONE an element is FILM_ONE (3 - 2 / sqrt(dye)), and so falls more slowly.
FILM_FORMULA int decayed(int element, int loss, int dither) {
    int bright = (FILM_TOP - element) >> 1;
    return element - (((element < bright ? element : bright) * loss + dither) >> 12);
}

// The wavelet: Deslauriers and Dubuc's 13/7, by two lifting steps, in 16 bits.

// A half of the cubic's value midway between the inner two, or with a `shift` of 2 a quarter.
FILM_FORMULA int lift(int first, int second, int third, int fourth, int shift) {
    int inner = wrap16(second + third);
    int bulge = wrap16(inner - first - fourth) >> 3;
    return wrap16(inner + bulge + shift) >> shift;
}

#define GUESS_SHIFT 1
#define UPDATE_SHIFT 2

// How many of a row or a column are left for a level to transform. Level 0 has them all.
FILM_FORMULA int level_length(int length, int level) {
    return (length + (1 << level) - 1) >> level;
}

// Quantising

// `highs` is how many of a subband's two filters are high-pass. The weights are the inverse norms
// of the wavelets in 1024ths, so that a step costs the same error in any subband.
FILM_FORMULA int subband_weight(int level, int highs) {
    if (level <= 0)
        return highs == 1 ? 988 : 1564;
    if (level == 1)
        return highs == 1 ? 591 : 1096;
    return (highs == 0 ? 640 : (highs == 1 ? 1208 : 2284)) >> level;
}

// An error in Co reaches only two of the three colours.
FILM_FORMULA int subband_step(sheet s, int level, int highs, int plane) {
    int step = s.step * subband_weight(level, highs) >> 10;
    return film_clamp(s.use == SHEET_DYE && plane == 1 ? step * 39 >> 5 : step, 16, 32767);
}

// 2^20 / step.
FILM_FORMULA int step_inverse(int step) {
    return (1 << 20) / step;
}

// It rounds up only from 0.65 of a step, since the smaller symbol is the cheaper.
FILM_FORMULA int quantised(int coefficient, int inverse) {
    int size = film_clamp(coefficient < 0 ? -coefficient : coefficient, 0, 32767);
    int symbol = (size * inverse + 22938) >> 16;
    return coefficient < 0 ? -symbol : symbol;
}

FILM_FORMULA int dequantised(int symbol, int step) {
    return wrap16((symbol * step + (symbol < 0 ? 7 : 8)) >> 4);
}

#endif
