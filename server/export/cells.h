// Where the cells or the particles of a field lie in its world.
#pragma once

#include "server/core/hub.h"

typedef struct cells {
    size_t columns;
    size_t rows;
    double width; // Of one cell, in metres.
    double height;
} cells;

static inline const float *particle_positions(const field_values *read) {
    return read->positions ? read->positions : read->values;
}

static inline cells cells_of(const field_values *read) {
    size_t rows = read->layout.lengths[0];
    size_t columns = read->layout.lengths[1];
    return (cells){columns, rows, read->size[0] / (double)columns, read->size[1] / (double)rows};
}
