// The work of sweep_repay on one cell of the dye.
#ifndef SHADERS_GRID_SWEEP_REPAY_H
#define SHADERS_GRID_SWEEP_REPAY_H

#include "shaders/grid/sweep/weights.h"

// `index` is that of the flow's cell.
FORMULA vec4 repay_cell(READS(uint, cells), READS(uint, earlier_cells), READS(wake, wakes),
                        READS(vec4, factors), READS(vec4, dye), READS(vec4, unswept), carrier c,
                        int index, int x, int y) {
    if (!cell_is_fluid(cells[index]))
        return NO_DYE;
    weights w = weights_of(PASS(cells), PASS(earlier_cells), PASS(wakes), PASS(dye), PASS(unswept),
                           c, index, x, y);
    vec4 value = dye[lattice_index(c.carried, x, y)];
    unrolled_for (int i = 0; i < FACTOR_COUNT; i++)
        value += w.of[i] * factors[cell_region(cells[index]) * FACTOR_COUNT + i];
    return max(value, NO_DYE);
}

#endif
