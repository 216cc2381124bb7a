// The kernels that carry dye, and keep its total.
//
// Each cell takes the dye at its departure point, by a cubic that is limited so as to add no new
// extreme. That costs the same at any speed, and conserves dye exactly in a uniform flow, but not
// where the flow deforms. So each region tallies what its cells gained and lost, counting what
// left through open edges, and the larger side is scaled back to match the smaller. Each cell then
// lies between its old and its carried value: never negative, and unchanged where nothing moved.
// It is a mass fixer in the manner of Bermejo and Conde (2002), weighted by the change itself.
//
// Beside a moving wall the two sides need not match: see grid/sweep/kernels.h.
#ifndef SHADERS_GRID_DYE_KERNELS_H
#define SHADERS_GRID_DYE_KERNELS_H

#include "shaders/common/cell.h"
#include "shaders/common/fixed.h"
#include "shaders/common/kernel.h"
#include "shaders/grid/body.h"
#include "shaders/grid/brush.h"
#include "shaders/grid/carrier.h"

// A region's tally is three sums, one a colour, for each of these.
#define TALLY_GAINED 0
#define TALLY_LOST 3
#define TALLY_MISSING 6 // What left through edges.
#define TALLY_PUSHED 9  // What seems to flow out of moving walls.
#define TALLY_SIZE 12

// A region's shares are a vec4 for each of these.
#define SHARE_OF_GAINS 0
#define SHARE_OF_LOSSES 1
#define SHARE_PUSHED 2 // No share, but how much of that has been let in.
#define SHARES_SIZE 3

// Fainter dye becomes none, so that a faded world is truly empty.
#define FAINTEST_DYE 1e-12f

STRUCT(settle_params) {
    lattice dye;
    vec2 cell_size;
    float keep; // What decay leaves.
    int brush_count;
    int has_solids;
    int unused;
};

STRUCT(diffuse_params) {
    lattice dye;
    vec2 rate;  // The share of a difference that passes along each axis.
    int spread; // How many cells apart they are.
    int has_solids;
};

// Carries the dye, and tallies what each region gained and lost.
#define dye_carry_BUFFERS(IN, OUT)                                                                 \
    IN(0, float, velocity)                                                                         \
    IN(1, uint, cells) IN(2, vec4, dye) OUT(3, vec4, carried) OUT(4, fixed_sum, tallies)
KERNEL(dye_carry, carrier, 32, 4)

// Tallies what leaves through open edges. An item is a cell along an edge, and a row is an edge.
#define dye_escape_BUFFERS(IN, OUT)                                                                \
    IN(0, float, velocity) IN(1, uint, cells) IN(2, vec4, dye) OUT(3, fixed_sum, tallies)
KERNEL(dye_escape, carrier, 64, 1)

// For each region: finds the shares of its gains and of its losses to keep, and clears its tally.
#define dye_balance_BUFFERS(IN, OUT) OUT(0, fixed_sum, tallies) OUT(1, vec4, shares)
KERNEL(dye_balance, int, 64, 1)

// Applies those shares of each cell's change, then decay and the brushes.
#define dye_settle_BUFFERS(IN, OUT)                                                                \
    IN(0, vec4, carried)                                                                           \
    IN(1, uint, cells)                                                                             \
    IN(2, vec4, shares) IN(3, brush, brushes) IN(4, float, pool) OUT(5, vec4, dye)
KERNEL(dye_settle, settle_params, 32, 8)

// One explicit step of diffusion, between cells that no solid parts.
#define dye_diffuse_BUFFERS(IN, OUT) IN(0, uint, cells) IN(1, vec4, dye) OUT(2, vec4, diffused)
KERNEL(dye_diffuse, diffuse_params, 32, 8)

#define NO_DYE vec4(0.0f, 0.0f, 0.0f, 0.0f)

#endif
