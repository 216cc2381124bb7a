// A lattice that covers the world, and where its solids are. The flow has one, and the dye another.
#pragma once

#include "shaders/common/lattice.h"
#include "sim/compute/compute.h"

typedef struct layer {
    lattice lattice;
    vec2 cell_size;
    buffer *cells; // See shaders/common/cell.h. Layers of one size share it.
} layer;
