// The work of sweep_dye on one cell of the dye.
#ifndef SHADERS_GRID_SWEEP_DYE_H
#define SHADERS_GRID_SWEEP_DYE_H

#include "shaders/grid/dye/tally.h"
#include "shaders/grid/sweep/ledger.h"
#include "shaders/grid/sweep/sides.h"

// The dye in the middle of a cell of the flow.
FORMULA vec4 dye_in(READS(vec4, dye), carrier c, int index) {
    int place = index - c.grid.origin;
    vec2 p = cell_center(c.refinement, place % c.grid.stride, place / c.grid.stride);
    return dye[lattice_index_at(c.carried, p)];
}

// For a cell that a wall has disturbed. Returns the dye that it now has.
FORMULA vec4 exchange_dye(READS(uint, cells), READS(uint, earlier_cells), READS(wake, wakes),
                          READS(vec4, dye), WRITES(fixed_sum, ledgers), carrier c, int x, int y) {
    int column = flow_column(c, x);
    int row = flow_row(c, y);
    int index = lattice_index(c.grid, column, row);
    vec4 one_cell = vec4(1.0f, 0.0f, 0.0f, 0.0f);
    if (cell_is_fluid(earlier_cells[index])) {
        int heir = heir_of(PASS(cells), PASS(earlier_cells), PASS(wakes), c.grid, column, row);
        int region = heir == NO_CELL ? 0 : cell_region(cells[heir]);
        enter(PASS(ledgers), region, LEDGER_OWED, dye[lattice_index(c.carried, x, y)]);
        enter(PASS(ledgers), region, LEDGER_WALLS, one_cell);
    }
    if (!cell_is_fluid(cells[index]))
        return NO_DYE;

    int source = source_of(PASS(cells), PASS(earlier_cells), PASS(wakes), c.grid, column, row);
    vec4 laid = source == NO_CELL ? NO_DYE : dye_in(PASS(dye), c, source);
    enter(PASS(ledgers), cell_region(cells[index]), LEDGER_OWED, -laid);
    enter(PASS(ledgers), cell_region(cells[index]), LEDGER_WALLS, -one_cell);
    return laid;
}

// Counts what will seem to flow out of the moving walls beside a fluid cell.
FORMULA void count_walls(READS(uint, cells), READS(wake, wakes), READS(float, velocity),
                         WRITES(fixed_sum, tallies), WRITES(fixed_sum, ledgers), carrier c, int x,
                         int y, vec4 value) {
    int region = cell_region(cells[flow_index(c, x, y)]);
    for (int side = 0; side < 4; side++) {
        int axis = side >> 1;
        int is_far = side & 1;
        int outwards = 2 * is_far - 1;
        int beside = flow_index(c, x + outwards * (1 - axis), y + outwards * axis);
        if (cell_is_fluid(cells[beside]) || wakes[beside].contact == CONTACT_NONE)
            continue;

        int face = face_index(c.grid, axis, flow_column(c, x), flow_row(c, y)) +
                   is_far * axis_step(c.grid, axis);
        float depth = axis == 0 ? c.refinement.x : c.refinement.y;
        float inflow = -to_float(outwards) * velocity[face] * depth;
        tally(PASS(tallies), region, TALLY_PUSHED, value * inflow);
        enter(PASS(ledgers), region, LEDGER_AT_WALL, value * depth);
        enter(PASS(ledgers), region, LEDGER_WALLS, vec4(0.0f, fabsf(inflow), 0.0f, 0.0f));
    }
}

// Returns the dye that it now has.
FORMULA vec4 sweep_cell(READS(uint, cells), READS(uint, earlier_cells), READS(wake, wakes),
                        READS(float, velocity), READS(vec4, dye), WRITES(fixed_sum, tallies),
                        WRITES(fixed_sum, ledgers), carrier c, int x, int y) {
    int index = flow_index(c, x, y);
    vec4 value = dye[lattice_index(c.carried, x, y)];
    if (wakes[index].contact != CONTACT_NONE &&
        !is_undisturbed(PASS(cells), PASS(earlier_cells), PASS(wakes), index))
        value = exchange_dye(PASS(cells), PASS(earlier_cells), PASS(wakes), PASS(dye),
                             PASS(ledgers), c, x, y);
    if (wakes[index].nearness > 0.0f && cell_clearance(cells[index]) == 1)
        count_walls(PASS(cells), PASS(wakes), PASS(velocity), PASS(tallies), PASS(ledgers), c, x, y,
                    value);
    return value;
}

#endif
