// Fills the ghosts of a lattice, as its edges say.
#pragma once

#include "sim/grid/layer.h"

// Does nothing unless the lattice wraps.
void ghosts_wrap(lattice l, buffer *values, int planes, batch *b);
// For a velocity that is to be interpolated.
void ghosts_fill(lattice l, buffer *velocity, buffer *bodies, batch *b);
