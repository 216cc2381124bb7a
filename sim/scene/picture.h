// A decoded PNG. It never changes, so scenes on any thread share it.
#pragma once

#include <stdbool.h>

typedef struct picture picture;

// These stretch it over `columns` by `rows` cells, whose row 0 is its bottom, and take the exact
// mean over each cell. Enlarging a picture by a whole factor does not change what they give.

// The share of each cell that is inside: light and opaque, unless inverted.
void picture_coverage(const picture *p, bool is_inverted, int columns, int rows, float *shares);
// Four floats a cell: linear red, green and blue, each times the opacity, and then the opacity.
void picture_colours(const picture *p, int columns, int rows, float *colours);
