// The work of sweep_weigh on one fluid cell of the dye. Reads `velocity` too.
#ifndef SHADERS_GRID_SWEEP_WEIGH_H
#define SHADERS_GRID_SWEEP_WEIGH_H

#include "shaders/grid/sweep/ledger.h"
#include "shaders/grid/sweep/weights.h"

// `index` is that of the flow's cell.
FORMULA weights weigh_cell(READS(uint, cells), READS(uint, earlier_cells), READS(wake, wakes),
                           READS(float, velocity), READS(vec4, dye), READS(vec4, unswept),
                           carrier c, int index, int x, int y) {
    int upright = index + lattice_size(c.grid);
    float vanished = (velocity[index] - velocity[index + 1]) +
                     (velocity[upright] - velocity[upright + c.grid.stride]);
    weights w = weights_of(PASS(cells), PASS(earlier_cells), PASS(wakes), PASS(dye), PASS(unswept),
                           c, index, x, y);
    w.of[WEIGHT_OF(LEDGER_AREA)] = vec4(1.0f, vanished, 0.0f, 0.0f);
    return w;
}

#endif
