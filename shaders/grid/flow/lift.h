// Boussinesq's buoyancy. Reads `dye` and `cells`.
#ifndef SHADERS_GRID_FLOW_LIFT_H
#define SHADERS_GRID_FLOW_LIFT_H

// The dye is read at four points around a face, this far from its middle in cells of the flow. A
// finer dye that was read to one side would feed the waves on a layer.
#define LIFT_ACROSS 0.1f
#define LIFT_UP 0.4f

// `offset` is from the middle of one of the flow's columns.
FORMULA int dye_column_at(kick_params p, int x, float offset) {
    return to_int(to_float(p.dye.columns) / to_float(p.grid.columns) *
                  (to_float(x) + 0.5f + offset));
}

FORMULA int dye_row_at(kick_params p, float height) {
    int row = to_int(floorf(to_float(p.dye.rows) / to_float(p.grid.rows) * height));
    return place_within(row, p.dye.rows, p.dye.wraps.y);
}

FORMULA bool has_dye(READS(uint, cells), kick_params p, int column, int row) {
    return p.has_solids == 0 ||
           cell_is_fluid(cells[lattice_index_under(p.grid, p.dye, column, row)]);
}

// A cell's colours, and then 1 if it counts. A solid cell holds no dye,
// though a part of it may be fluid. That part has the dye of the fluid level with it, so that
// layers stay in balance.
FORMULA vec4 counted_dye(READS(vec4, dye), READS(uint, cells), kick_params p, int x, float offset,
                         int row) {
    int column = dye_column_at(p, x, offset);
    for (int side = -1; !has_dye(PASS(cells), p, column, row); side += 2) {
        if (side > 1)
            return vec4(0.0f, 0.0f, 0.0f, 0.0f);
        column = dye_column_at(p, place_within(x + side, p.grid.columns, p.grid.wraps.x), 0.0f);
    }
    vec4 found = dye[lattice_index(p.dye, column, row)];
    found[3] = 1.0f;
    return found;
}

// What a face gains from the mean ink of the fluid around it.
FORMULA float lift_at(READS(vec4, dye), READS(uint, cells), kick_params p, int axis, int x, int y) {
    if (axis == 0 || p.lift == 0.0f)
        return 0.0f;
    vec4 sum = vec4(0.0f, 0.0f, 0.0f, 0.0f);
    unrolled_for (int k = 0; k < 4; k++) {
        int row = dye_row_at(p, to_float(y) + (k < 2 ? -LIFT_UP : LIFT_UP));
        sum += counted_dye(PASS(dye), PASS(cells), p, x, (k & 1) == 0 ? -LIFT_ACROSS : LIFT_ACROSS,
                           row);
    }
    return p.lift * (sum[0] + sum[1] + sum[2]) / max(sum[3], 1.0f);
}

#endif
