// A grid cut into chunks: the parts of square blocks that fluid can pass through without leaving
// the block. Unlike a multigrid's coarse cells, a chunk never spans a wall.
#pragma once

#include "sim/grid/layer.h"
#include "sim/grid/network.h"

typedef struct chunks {
    int *labels; // For each cell of the lattice: its chunk, from 1, or 0 if it is closed.
    int count;   // With 0.
    // How readily fluid passes between chunks, and out through open edges. It has been factored.
    network *network;
} chunks;

// `cuts` are those of shaders/grid/cut.h.
chunks chunks_find(const layer *flow, const uint *cuts);
void chunks_clear(chunks *c);
