// NumPy's .npy format, version 1.0, for float32 arrays.
#pragma once

#include "sim/sim.h"

enum {
    NPY_HEADER_SIZE = 128
};

// Writes the header of a file, whose rest is the values as they lie in memory.
void npy_header(const field_shape *layout, uint8_t header[NPY_HEADER_SIZE]);
