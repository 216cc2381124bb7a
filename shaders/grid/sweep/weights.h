// How much of what its region is owed a fluid cell of the dye can take. Reads `cells`,
// `earlier_cells`, `wakes`, `dye` and `unswept`.
#ifndef SHADERS_GRID_SWEEP_WEIGHTS_H
#define SHADERS_GRID_SWEEP_WEIGHTS_H

#include "shaders/grid/ways.h"

STRUCT(weights) {
    vec4 of[WEIGHT_COUNT];
};

// To at least 1. What is whole but for rounding stays so.
FORMULA float rounded_up(float cells_moved) {
    return max(floorf(cells_moved + 0.99f), 1.0f);
}

// The dye that would be here if it moved with the wall. The way is rounded up to as many cells as
// the wall can have covered, so that a thin layer on it lands in the fluid.
FORMULA vec4 dye_brought(READS(uint, earlier_cells), READS(vec4, unswept), carrier c, vec2 back,
                         int x, int y, vec4 own) {
    vec2 way = vec2(back.x * c.refinement.x, back.y * c.refinement.y);
    float speed = max(longest_side(back), 1e-6f);
    float covered = rounded_up(longest_side(way) / speed * rounded_up(speed));
    vec2 from =
        moved(cell_center(vec2(1.0f, 1.0f), x, y), way, covered / max(longest_side(way), 1e-6f));
    from = position_within(c.carried, from);
    int column = min(to_int(from.x), c.carried.columns - 1);
    int row = min(to_int(from.y), c.carried.rows - 1);
    bool was_fluid = cell_is_fluid(earlier_cells[flow_index(c, column, row)]);
    return was_fluid ? unswept[lattice_index(c.carried, column, row)] : own;
}

// All but the weight of the area. `index` is that of the flow's cell.
FORMULA weights weights_of(READS(uint, cells), READS(uint, earlier_cells), READS(wake, wakes),
                           READS(vec4, dye), READS(vec4, unswept), carrier c, int index, int x,
                           int y) {
    vec4 own = dye[lattice_index(c.carried, x, y)];
    float nearness = wakes[index].nearness;
    weights w;
    unrolled_for (int i = 0; i < WEIGHT_COUNT; i++)
        w.of[i] = i == WEIGHT_OF(LEDGER_HELD) ? own : NO_DYE;
    if (nearness == 0.0f)
        return w;

    vec4 least = own;
    vec4 most = own;
    unrolled_for (int side = 0; side < 4; side++) {
        int outwards = 2 * (side & 1) - 1;
        int column = x + (side < 2 ? outwards * to_int(c.refinement.x + 0.5f) : 0);
        int row = y + (side < 2 ? 0 : outwards * to_int(c.refinement.y + 0.5f));
        uint cell = cells[flow_index(c, column, row)];
        bool is_reached = cell_is_fluid(cell) && cell_region(cell) == cell_region(cells[index]);
        vec4 value = is_reached ? dye[lattice_index_within(c.carried, column, row)] : own;
        least = min(least, value);
        most = max(most, value);
    }
    vec4 slack = min(most - own, own - least);
    vec4 brought = dye_brought(PASS(earlier_cells), PASS(unswept), c, wakes[index].back, x, y, own);
    w.of[WEIGHT_OF(LEDGER_SLACK)] = slack * nearness;
    w.of[WEIGHT_OF(LEDGER_ROOM)] = (max(most, brought) - own - slack) * nearness;
    w.of[WEIGHT_OF(LEDGER_SPARE)] = (own - min(least, brought) - slack) * nearness;
    w.of[WEIGHT_OF(LEDGER_NEAR)] = own * nearness;
    return w;
}

#endif
