// Particles drawn as discs, seen from the front.
#pragma once

#include "server/export/cells.h"

#define NO_PARTICLE UINT32_MAX

// Square pixels, or nearly, that span the world's width and height.
cells discs_find_pixels(const field_values *read);

// The particle that each pixel shows, from the bottom row up. The caller frees them.
uint32_t *discs_draw(const field_values *read, cells pixels);
