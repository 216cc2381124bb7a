// The kernels that turn obstacles into cell words (common/cell.h) and cuts (grid/cut.h).
//
// Regions are found by union-find (Komura 2015). Each run of fluid in a row starts as a tree, runs
// that touch are joined, and the root of each tree, its first cell, is given the region's number.
#ifndef SHADERS_GRID_WALLS_KERNELS_H
#define SHADERS_GRID_WALLS_KERNELS_H

#include "shaders/common/cell.h"
#include "shaders/common/figure.h"
#include "shaders/common/kernel.h"
#include "shaders/grid/body.h"
#include "shaders/grid/cut.h"

// A cell's parent, which is an earlier cell or itself. A root that has been numbered holds
// -1 - region. The trees' shapes depend on timing, and their roots do not.
#define parent_link int

// In cells. Greater distances are cut off here.
#define DISTANCE_LIMIT 2.0f

#define MAX_OBSTACLES (MAX_OWNER + 1 - FIRST_OBSTACLE)

// Obstacle i is body FIRST_OBSTACLE + i.
STRUCT(obstacle) {
    figure outline;
    window reach;
};

STRUCT(measure_params) {
    lattice grid;
    vec2 cell_size;
    int obstacle_count;
};

STRUCT(border_params) {
    lattice grid;
    uint open_edges;
};

STRUCT(region_params) {
    lattice grid;
    int max_regions;
};

STRUCT(refine_params) {
    lattice grid;
    lattice fine;
};

// The distances to the nearest obstacle, in cells, from each cell's centre, its lower left corner,
// and the middles of its left and bottom faces. A cell is solid if its centre is. Like the next
// kernel, it runs over one more column and row than there are cells.
#define walls_measure_BUFFERS(IN, OUT)                                                             \
    IN(0, obstacle, obstacles)                                                                     \
    IN(1, float, pool) OUT(2, vec4, distances) OUT(3, uint, cells)
KERNEL(walls_measure, measure_params, 32, 8)

// Finds from them how far each face is open.
#define walls_cut_BUFFERS(IN, OUT) IN(0, vec4, distances) IN(1, uint, cells) OUT(2, uint, cuts)
KERNEL(walls_cut, border_params, 32, 8)

// For each row: links each fluid cell to the first of its run.
#define walls_plant_BUFFERS(IN, OUT) IN(0, uint, cells) OUT(1, parent_link, forest)
KERNEL(walls_plant, lattice, 1, 32)

// Joins the trees of runs that touch.
#define walls_join_BUFFERS(IN, OUT) IN(0, uint, cells) OUT(1, parent_link, forest)
KERNEL(walls_join, lattice, 32, 8)

// For each row: counts its roots.
#define walls_count_BUFFERS(IN, OUT)                                                               \
    IN(0, uint, cells) IN(1, parent_link, forest) OUT(2, int, root_counts)
KERNEL(walls_count, lattice, 1, 32)

// For each row: numbers its roots. Regions past the limit share the last number.
#define walls_number_BUFFERS(IN, OUT)                                                              \
    IN(0, uint, cells) IN(1, int, root_counts) OUT(2, parent_link, forest)
KERNEL(walls_number, region_params, 1, 32)

// For each row: gives each fluid cell its root's number.
#define walls_label_BUFFERS(IN, OUT) IN(0, parent_link, forest) OUT(1, uint, cells)
KERNEL(walls_label, lattice, 1, 32)

// Gives each cut cell the region that it opens into, and each ghost its word. It runs over the
// ghosts too.
#define walls_border_BUFFERS(IN, OUT) IN(0, uint, cuts) OUT(1, uint, cells)
KERNEL(walls_border, border_params, 32, 8)

// Gives each cell of a finer lattice the word of the cell that holds its centre.
#define walls_refine_BUFFERS(IN, OUT) IN(0, uint, cells) OUT(1, uint, fine_cells)
KERNEL(walls_refine, refine_params, 32, 8)

// For each row: each cell's distance to the nearest solid in that row.
#define walls_span_BUFFERS(IN, OUT) IN(0, uint, cells) OUT(1, int, spans)
KERNEL(walls_span, lattice, 1, 32)

// Sets each cell's clearance from the spans above and below it.
#define walls_clear_BUFFERS(IN, OUT) IN(0, int, spans) OUT(1, uint, cells)
KERNEL(walls_clear, lattice, 32, 8)

// The coarse cells that are known to be clear hold at least this many fine ones.
FORMULA uint refined_cell(refine_params p, uint coarse) {
    int clear = cell_clearance(coarse) - 1;
    int fine = min(clear * p.fine.columns / p.grid.columns, clear * p.fine.rows / p.grid.rows);
    return clear < 0 ? coarse : cell_with_clearance(coarse, min(fine + 1, MAX_CLEARANCE));
}

#endif
