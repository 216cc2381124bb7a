#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = SUM_TILE_WIDTH, local_size_y = 4) in;
BIND(pressure_try)

#include "shaders/grid/pressure/measure_tile.glsl"
#include "shaders/grid/pressure/restrict_tile.glsl"
#include "shaders/grid/pressure/try.h"

// All the loads come before the first store, so that they are in flight together.
void try_cells(bool is_plain) {
    lattice l = params.grid;
    float inflows[ROWS_EACH];
    measure_cells(true, is_plain);
    unrolled_for (int row = 0; row < ROWS_EACH; row++) {
        ivec2 at = is_plain ? tile_cell(row) : min(tile_cell(row), ivec2(l.columns, l.rows) - 1);
        float inflow = cell_leftover(PASS(cuts), PASS(residual), PASS(search), PASS(last_search),
                                     params, at.x, at.y, is_plain);
        inflows[row] = at == tile_cell(row) ? inflow : 0.0;
    }
    unrolled_for (int row = 0; row < ROWS_EACH; row++) {
        ivec2 at = tile_cell(row);
        if (is_plain || (at.x <= l.columns && at.y < l.rows))
            leftover[lattice_index(l, at.x, at.y)] = inflows[row];
        hold_residual(row, inflows[row]);
    }
}

void main() {
    int tile = tiles[own_tile(params.grid)];
    if (progress[0].is_done == 1.0)
        return;
    if (tile_is_plain(tile))
        try_cells(true);
    else
        try_cells(false);
    restrict_tile(params.coarse);
    total_products(tile);
}
