// Thickens the parts of a picture that are too thin for the cells that it is stretched over.
#pragma once

#include "sim/scene/picture.h"

// Raises the shares that `picture_coverage` gave, until each thin part covers an unbroken line of
// cells. Thicker parts keep their outline.
void thicken_thin_parts(const picture *p, bool is_inverted, int columns, int rows, float *shares);
