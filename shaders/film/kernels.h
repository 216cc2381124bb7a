// The kernels that turn a field into the symbols of a film. protocol/codec/film/formulas.h has the
// method. From the prediction on they are integer, and both back ends give the same bits.
#ifndef SHADERS_FILM_KERNELS_H
#define SHADERS_FILM_KERNELS_H

#include "protocol/codec/film/formulas.h"
#include "shaders/common/kernel.h"
#include "shaders/probe/view.h"

#ifdef GLSL
#define texel uvec2
#define dark_block uvec2
#else
#include "protocol/codec/film/sheet.h"
#endif

// One that was rounded from floats, and so may differ by one between the back ends.
#define rounded_texel texel

// An element smaller than this is as good as zero.
#define DARK_BELOW 2
// A block is beside a wall if its middle has no more clearance than this.
#define WALL_NEARBY 5
// The pixels whose errors one item sums.
#define ERROR_RUN 128

STRUCT(take_params) {
    field_view view;
    sheet plan;
    int shrink; // A pixel is the mean of 2^shrink cells each way.
    float per_element;
};

STRUCT(darken_params) {
    lattice cells;
    sheet plan;
    int has_walls; // Whether its pixels are those cells.
};

STRUCT(sample_params) {
    field_view view; // Of the velocity, in pixels a second.
    sheet picture;
    vec2 cells_per_pixel;
};

STRUCT(trace_params) {
    sheet plan;
    float seconds;
};

STRUCT(refine_params) {
    sheet picture;
    float damping; // A sum of squared slopes that would only halve a shift.
};

STRUCT(lift_params) {
    sheet plan;
    int level;
    int is_columns;
    int is_merge;
};

STRUCT(prune_params) {
    sheet plan;
    float worth; // The least squared error that a coefficient must save.
};

#define film_take_BUFFERS(IN, OUT) IN(0, float, values) OUT(1, rounded_texel, source)
KERNEL(film_take, take_params, 32, 8)

// Finds the mask. A block is dark if all its pixels are; beside a wall each pixel is judged alone,
// so that nothing shows through. An item is a block.
#define film_darken_BUFFERS(IN, OUT)                                                               \
    IN(0, texel, source) IN(1, uint, cells) OUT(2, dark_block, mask)
COSTLY_KERNEL(film_darken, darken_params, 8, 8, 16)

// For each node of the flow: the velocity now and at the last frame, in pixels a second; and the
// picture's mean squared slope along each axis, which is what an error in the flow costs.
#define film_sample_BUFFERS(IN, OUT)                                                               \
    IN(0, float, values) IN(1, texel, source) OUT(2, vec4, velocities) OUT(3, int, slopes)
COSTLY_KERNEL(film_sample, sample_params, 32, 8, 4)

// Follows each node back through those velocities.
#define film_trace_BUFFERS(IN, OUT) IN(0, vec4, velocities) OUT(1, rounded_texel, source)
COSTLY_KERNEL(film_trace, trace_params, 32, 8, 4)

// Corrects those ways by the prediction that they give.
#define film_refine_BUFFERS(IN, OUT)                                                               \
    IN(0, texel, source) IN(1, texel, predicted) IN(2, texel, traced) OUT(3, rounded_texel, refined)
COSTLY_KERNEL(film_refine, refine_params, 32, 8, 64)

#define film_predict_BUFFERS(IN, OUT)                                                              \
    IN(0, texel, source)                                                                           \
    IN(1, texel, earlier)                                                                          \
    IN(2, texel, flow) IN(3, dark_block, mask) OUT(4, texel, now) OUT(5, texel, residual)
KERNEL(film_predict, sheet, 32, 8)

// Half of one level of the wavelet, either way. Its items are that level's.
#define film_lift_BUFFERS(IN, OUT) IN(0, texel, from) OUT(1, texel, to)
KERNEL(film_lift, lift_params, 32, 8)

// Drops the flow's coefficients where the picture is too flat for them to matter.
#define film_prune_BUFFERS(IN, OUT) IN(0, int, slopes) OUT(1, texel, coefficients)
KERNEL(film_prune, prune_params, 32, 8)

#define film_quantise_BUFFERS(IN, OUT) OUT(0, texel, coefficients) OUT(1, texel, symbols)
KERNEL(film_quantise, sheet, 32, 8)

// Adds the residual to the prediction, as a decoder will.
#define film_finish_BUFFERS(IN, OUT)                                                               \
    IN(0, texel, residual) IN(1, dark_block, mask) OUT(2, texel, now)
KERNEL(film_finish, sheet, 32, 8)

// Sums the squared errors of each run of pixels. Dye counts up to 1.
#define film_compare_BUFFERS(IN, OUT) IN(0, texel, source) IN(1, texel, now) OUT(2, float, errors)
COSTLY_KERNEL(film_compare, sheet, 1, 1, 32)

#endif
