// A decoded PNG. It never changes, so scenes on any thread share it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "protocol/fault.h"

typedef struct picture picture;

// Refuses, from its header, a picture of more than `pixel_room` pixels. The caller holds the
// result.
picture *picture_decode(const void *png, size_t length, size_t pixel_room, fault *f);
picture *picture_hold(picture *p);
void picture_release(picture *p);

size_t picture_pixel_count(const picture *p);
// Its pixels along x, which is axis 0, or along y.
int64_t picture_side(const picture *p, int axis);
// Row 0 is its bottom.
bool picture_is_inside(const picture *p, int64_t x, int64_t y);

// Of what is inside, as shares of the picture's own area, width and height.
typedef struct picture_measures {
    double area;
    double outline[2]; // The length of those parts of it that run along x, and along y.
} picture_measures;

picture_measures picture_measure(const picture *p);

// Of its size and its pixels, however they were encoded.
uint64_t picture_digest(const picture *p);
// Of what is inside, whatever the colours, and whatever whole factor it was enlarged by.
uint64_t picture_mask_digest(const picture *p);

// These stretch it over `columns` by `rows` cells, whose row 0 is its bottom, and take the exact
// mean over each cell. Enlarging a picture by a whole factor does not change what they give.

// The share of each cell that is inside: light and opaque, unless inverted. A pixel is
// wholly inside if its luma and its opacity are both at least a half, and else wholly outside.
void picture_coverage(const picture *p, bool is_inverted, int columns, int rows, float *shares);
// Four floats a cell: linear red, green and blue, each times the opacity, and then the opacity.
void picture_colours(const picture *p, int columns, int rows, float *colours);
// The same for a flow map, with no gamma: a half is at rest, and in 8 bits so are both 127 and 128.
void picture_directions(const picture *p, int columns, int rows, float *values);
