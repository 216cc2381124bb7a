// The kernels that join the host's solution on chunks (sim/grid/chunks.h) to the multigrid cycle.
//
// The residual is summed over each chunk, and the host finds a pressure for each. The cycle then
// works on what is left, which is local: the steps between one chunk's pressure and the next. That
// is the deflation of Nicolaides (1987), in the form that Tang and others (2009) call A-DEF1.
#ifndef SHADERS_GRID_MAZE_KERNELS_H
#define SHADERS_GRID_MAZE_KERNELS_H

#include "shaders/grid/pressure/kernels.h"

// Sums the residual over each chunk, in units of its norm.
#define maze_gather_BUFFERS(IN, OUT)                                                               \
    IN(0, solve_progress, progress)                                                                \
    IN(1, int, labels) IN(2, float, residual) OUT(3, fixed_sum, totals)
KERNEL(maze_gather, lattice, 32, 8)

// Sets the residual aside, and replaces it with what the chunks' pressures leave.
#define maze_spread_BUFFERS(IN, OUT)                                                               \
    IN(0, int, labels)                                                                             \
    IN(1, float, potentials)                                                                       \
    IN(2, uint, cuts) OUT(3, float, residual) OUT(4, float, aside)
KERNEL(maze_spread, level_params, 32, 8)

// Adds those pressures to the cycle's correction, and puts the residual back.
#define maze_merge_BUFFERS(IN, OUT)                                                                \
    IN(0, int, labels)                                                                             \
    IN(1, float, potentials) IN(2, float, aside) OUT(3, float, residual) OUT(4, float, correction)
KERNEL(maze_merge, lattice, 32, 8)

#endif
