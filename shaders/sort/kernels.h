// The kernels of a prefix sum, and of a stable counting sort of particles by cell.
//
// On a GPU the particles of a cell arrive in any order, and are ranked by their old places as they
// are copied. The native bodies count in order, and need no ranking.
#ifndef SHADERS_SORT_KERNELS_H
#define SHADERS_SORT_KERNELS_H

#include "shaders/common/kernel.h"
#include "shaders/sort/cells.h"

#define SCAN_TILE 2048

// An index that may depend on timing.
#define arrival int

// The sum of each tile of a list, whose length is the parameter. A row is a tile.
#define sort_total_BUFFERS(IN, OUT) IN(0, int, counts) OUT(1, int, totals)
KERNEL(sort_total, int, 1, 1)

// For each item, the sum of those before it. It clears the counts.
#define sort_scan_BUFFERS(IN, OUT) IN(0, int, totals) OUT(1, int, counts) OUT(2, int, starts)
KERNEL(sort_scan, int, 1, 1)

// Counts the particles of each cell. One that is outside the cells is dropped.
#define sort_count_BUFFERS(IN, OUT)                                                                \
    IN(0, int, census) IN(1, vec4, positions) OUT(2, int, counts) OUT(3, arrival, arrivals)
KERNEL(sort_count, cell_grid, 128, 1)

// Lists each cell's particles.
#define sort_scatter_BUFFERS(IN, OUT)                                                              \
    IN(0, int, census)                                                                             \
    IN(1, vec4, positions) IN(2, int, starts) IN(3, arrival, arrivals) OUT(4, arrival, order)
KERNEL(sort_scatter, cell_grid, 128, 1)

// Copies them to their new places, and updates the census.
#define sort_reorder_BUFFERS(IN, OUT)                                                              \
    IN(0, int, starts)                                                                             \
    IN(1, arrival, order)                                                                          \
    IN(2, vec4, positions)                                                                         \
    IN(3, vec4, velocities)                                                                        \
    IN(4, float, ids)                                                                              \
    OUT(5, vec4, new_positions)                                                                    \
    OUT(6, vec4, new_velocities) OUT(7, float, new_ids) OUT(8, int, census)
KERNEL(sort_reorder, cell_grid, 128, 1)

#endif
