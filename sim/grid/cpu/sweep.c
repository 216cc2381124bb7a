// Native bodies of shaders/grid/sweep/kernels.h.

#include "shaders/grid/sweep/kernels.h"

#include "shaders/grid/sweep/dye.h"
#include "shaders/grid/sweep/flow.h"
#include "shaders/grid/sweep/repay.h"
#include "shaders/grid/sweep/share.h"
#include "shaders/grid/sweep/survey.h"
#include "shaders/grid/sweep/weigh.h"
#include "sim/compute/native.h"

NATIVE(sweep_survey) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        const uint *cells = &k.cells[lattice_index(params.grid, 0, y)];
        wake *row = &k.wakes[lattice_index(params.grid, 0, y)];
        for (int x = 0; x < rows.width; x++)
            row[x] = bare_wake(0);

        for (int i = 0; i < params.mover_count; i++) {
            mover m = k.movers[i];
            for (int x = m.reach.x0; x < m.reach.x1 && window_has_row(m.reach, y); x++)
                row[x] = wake_with(k.pool, params, m, cells[x], x, y, row[x]);
        }
    }
}

NATIVE(sweep_flow) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++) {
            // Any cell beside one that is overrun is near the wall.
            if (k.wakes[lattice_index_within(params, x, y)].nearness == 0)
                continue;
            sweep_face(k.wakes, k.velocity, k.kicked, params, 0, x, y);
            sweep_face(k.wakes, k.velocity, k.kicked, params, 1, x, y);
            sweep_pressure(k.cells, k.earlier_cells, k.wakes, k.pressure, params, x, y);
        }
    }
}

// Follows a row of the dye along the flow's cells, with no division.
typedef struct row_walk {
    int index;
    int remainder;
} row_walk;

NATIVE_PART row_walk walk_start(carrier c, int y) {
    return (row_walk){flow_index(c, 0, y), c.grid.columns};
}

NATIVE_PART row_walk walk_on(carrier c, row_walk at) {
    int remainder = at.remainder + 2 * c.grid.columns;
    int has_crossed = remainder >= 2 * c.carried.columns;
    return (row_walk){at.index + has_crossed, remainder - has_crossed * 2 * c.carried.columns};
}

NATIVE(sweep_dye) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        row_walk at = walk_start(params, y);
        for (int x = 0; x < rows.width; x++, at = walk_on(params, at)) {
            int i = lattice_index(params.carried, x, y);
            k.unswept[i] = k.dye[i];
            k.swept[i] = k.wakes[at.index].nearness < 1
                             ? k.dye[i]
                             : sweep_cell(k.cells, k.earlier_cells, k.wakes, k.velocity, k.dye,
                                          k.tallies, k.ledgers, params, x, y);
        }
    }
}

NATIVE_PART void enter_weights(fixed_sum *ledgers, int region, weights sums) {
    unrolled_for (int i = 0; i < WEIGHT_COUNT; i++)
        enter(ledgers, region, LEDGER_SLACK + 3 * i, sums.of[i]);
}

NATIVE_PART void weigh_row(carrier c, sweep_weigh_args k, int y) {
    int region = 0;
    weights sums = {0};
    row_walk at = walk_start(c, y);
    for (int x = 0; x < c.carried.columns; x++, at = walk_on(c, at)) {
        uint cell = k.cells[at.index];
        if (!cell_is_fluid(cell))
            continue;
        if (cell_region(cell) != region) {
            enter_weights(k.ledgers, region, sums);
            region = cell_region(cell);
            sums = (weights){0};
        }
        weights own = weigh_cell(k.cells, k.earlier_cells, k.wakes, k.velocity, k.dye, k.unswept, c,
                                 at.index, x, y);
        unrolled_for (int i = 0; i < WEIGHT_COUNT; i++)
            sums.of[i] += own.of[i];
    }
    enter_weights(k.ledgers, region, sums);
}

NATIVE(sweep_weigh) {
    for (int y = rows.first_row; y < rows.end_row; y++)
        weigh_row(params, k, y);
}

NATIVE(sweep_share) {
    for (int region = 0; region < params.regions; region++)
        share_region(k.shares, k.ledgers, k.factors, params.keep, region);
}

NATIVE(sweep_repay) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        vec4 *row = &k.repaid[lattice_index(params.carried, 0, y)];
        row_walk at = walk_start(params, y);
        for (int x = 0; x < rows.width; x++, at = walk_on(params, at))
            row[x] = repay_cell(k.cells, k.earlier_cells, k.wakes, k.factors, k.dye, k.unswept,
                                params, at.index, x, y);
    }
}
