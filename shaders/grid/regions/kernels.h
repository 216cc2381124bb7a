// The kernels that find the mean of a value over each sealed region. There the pressure is known
// only up to a constant, and whatever flows in has nowhere to go.
#ifndef SHADERS_GRID_REGIONS_KERNELS_H
#define SHADERS_GRID_REGIONS_KERNELS_H

#include "shaders/common/cell.h"
#include "shaders/common/fixed.h"
#include "shaders/common/kernel.h"
#include "shaders/grid/edges.h"
#include "shaders/grid/sum_tile.h"

STRUCT(mean_params) {
    lattice grid;
    uint open_edges;
    int region_count;
    float unit; // Values are summed as multiples of this, to stay within a fixed sum's range.
    int unused;
};

// For each region: the sum of its values, its cells, and those of them that touch an open edge.
#define regions_sum_BUFFERS(IN, OUT)                                                               \
    IN(0, float, values) IN(1, int, tiles) IN(2, uint, cells) OUT(3, fixed_sum, totals)
KERNEL(regions_sum, mean_params, SUM_TILE_WIDTH, SUM_TILE_HEIGHT)

// For each region: its mean, or zero if it is not sealed. It clears the totals.
#define regions_mean_BUFFERS(IN, OUT) OUT(0, fixed_sum, totals) OUT(1, float, means)
KERNEL(regions_mean, mean_params, 64, 1)

// Takes its region's mean from each value.
#define regions_level_BUFFERS(IN, OUT) IN(0, uint, cells) IN(1, float, means) OUT(2, float, values)
KERNEL(regions_level, mean_params, 32, 8)

FORMULA float touches_open_edge(mean_params p, int x, int y) {
    uint touched = (x == 0 ? 1u : 0u) | (x == p.grid.columns - 1 ? 2u : 0u) | (y == 0 ? 4u : 0u) |
                   (y == p.grid.rows - 1 ? 8u : 0u);
    return (touched & p.open_edges) != 0u ? 1.0f : 0.0f;
}

#endif
