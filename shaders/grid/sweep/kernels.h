// The kernels that keep the fluid on its own side of walls that move, and keep its dye near them.
//
// Each cell finds its wake: what the nearest moving wall did there. A cell that the wall has
// covered or passed over gives up its dye. One that it has left or passed over takes the dye behind
// it. What a region gave up, less what it took, it is owed.
//
// Carrying repays that smoothly, since fluid seems to flow out of an advancing wall. But cells are
// covered a whole one at a time, so in any one step something is still owed, or has been overpaid.
// That is settled near the wall, by these in turn:
//
// 1. Edges of the dye shift, each cell staying within the values around it.
// 2. If the wall squeezes or stretches a sealed region, all its dye is scaled as its area is.
// 3. The dye near the wall is scaled.
#ifndef SHADERS_GRID_SWEEP_KERNELS_H
#define SHADERS_GRID_SWEEP_KERNELS_H

#include "shaders/grid/dye/kernels.h"

// In cells of the flow. Nearness is 1 for half this far from where a wall has been, then fades.
#define NEAR_WALL 12.0f

#define MAX_MOVERS (MAX_OWNER + 1)

// An obstacle, and how it came to be where it is. Lengths are metres.
STRUCT(mover) {
    figure outline;
    window reach;
    vec2 shift;
    float turn;
    int unused;
};

// Each contact includes those before it.
#define CONTACT_NONE 0.0f
#define CONTACT_TOUCHED 1.0f // The wall was or is within half a cell of the centre.
#define CONTACT_OVERRUN 2.0f // The centre is now on another side of it.

STRUCT(wake) {
    // In cells, from the centre to where a point fixed to the wall was a step ago if it is there
    // now, and to where it is now if it was there a step ago.
    vec2 back;
    vec2 ahead;
    float nearness;
    float contact;
};

// A region's ledger is three sums for each of these. The first come from sweeping.
#define LEDGER_OWED 0
#define LEDGER_AT_WALL 3 // The dye that the walls would sweep if they all advanced by a cell.
#define LEDGER_WALLS 6   // The cells lost, and the flow through the walls in either direction.
// The others come from weighing.
#define LEDGER_SLACK 9  // What could be added or taken without blurring an edge.
#define LEDGER_ROOM 12  // What more could be added.
#define LEDGER_SPARE 15 // What more could be taken.
#define LEDGER_NEAR 18  // The dye, times its nearness.
#define LEDGER_HELD 21  // All the dye.
#define LEDGER_AREA 24  // The cells, and the fluid that vanishes from them.
#define LEDGER_SIZE 27

// A cell has a weight for each of those, and a region has a factor for all but the last.
#define WEIGHT_COUNT 6
#define FACTOR_COUNT 5
#define WEIGHT_OF(entry) (((entry)-LEDGER_SLACK) / 3)

STRUCT(survey_params) {
    lattice grid;
    vec2 cell_size;
    int mover_count;
    int unused;
};

STRUCT(share_params) {
    int regions;
    float keep; // What decay has left.
};

    // In all these, `cells` and `earlier_cells` are the flow's, now and a step ago.

#define sweep_survey_BUFFERS(IN, OUT)                                                              \
    IN(0, mover, movers) IN(1, float, pool) IN(2, uint, cells) OUT(3, wake, wakes)
KERNEL(sweep_survey, survey_params, 32, 8)

// Gives the faces of overrun cells the wall's velocity, and the cells the pressure behind it. It
// runs over one more column and row than there are cells.
#define sweep_flow_BUFFERS(IN, OUT)                                                                \
    IN(0, uint, cells)                                                                             \
    IN(1, uint, earlier_cells)                                                                     \
    IN(2, wake, wakes) OUT(3, float, velocity) OUT(4, float, kicked) OUT(5, float, pressure)
KERNEL(sweep_flow, lattice, 32, 8)

// Takes and lays the dye, and leaves a copy of it as it was in `unswept`.
#define sweep_dye_BUFFERS(IN, OUT)                                                                 \
    IN(0, uint, cells)                                                                             \
    IN(1, uint, earlier_cells)                                                                     \
    IN(2, wake, wakes)                                                                             \
    IN(3, float, velocity)                                                                         \
    IN(4, vec4, dye)                                                                               \
    OUT(5, vec4, swept) OUT(6, vec4, unswept) OUT(7, fixed_sum, tallies) OUT(8, fixed_sum, ledgers)
KERNEL(sweep_dye, carrier, 32, 8)

// Once the dye has been carried: sums the cells' weights.
#define sweep_weigh_BUFFERS(IN, OUT)                                                               \
    IN(0, uint, cells)                                                                             \
    IN(1, uint, earlier_cells)                                                                     \
    IN(2, wake, wakes)                                                                             \
    IN(3, float, velocity) IN(4, vec4, dye) IN(5, vec4, unswept) OUT(6, fixed_sum, ledgers)
KERNEL(sweep_weigh, carrier, 32, 8)

// For each region: finds the factors that settle what it is owed, and clears its ledger.
#define sweep_share_BUFFERS(IN, OUT)                                                               \
    IN(0, vec4, shares) OUT(1, fixed_sum, ledgers) OUT(2, vec4, factors)
KERNEL(sweep_share, share_params, 64, 1)

// Adds each cell's weights, times its region's factors.
#define sweep_repay_BUFFERS(IN, OUT)                                                               \
    IN(0, uint, cells)                                                                             \
    IN(1, uint, earlier_cells)                                                                     \
    IN(2, wake, wakes)                                                                             \
    IN(3, vec4, factors) IN(4, vec4, dye) IN(5, vec4, unswept) OUT(6, vec4, repaid)
KERNEL(sweep_repay, carrier, 32, 8)

// The flow's column or row that holds the centre of one of the dye's.
FORMULA int flow_column(carrier c, int x) {
    return (2 * x + 1) * c.grid.columns / max(2 * c.carried.columns, 1);
}

FORMULA int flow_row(carrier c, int y) {
    return (2 * y + 1) * c.grid.rows / max(2 * c.carried.rows, 1);
}

// For any place on the dye's lattice.
FORMULA int flow_index(carrier c, int x, int y) {
    lattice l = c.carried;
    return lattice_index(c.grid, flow_column(c, place_within(x, l.columns, l.wraps.x)),
                         flow_row(c, place_within(y, l.rows, l.wraps.y)));
}

#endif
