#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = SUM_TILE_WIDTH, local_size_y = 4) in;
BIND(pressure_begin)

#include "shaders/grid/pressure/begin.h"
#include "shaders/grid/pressure/sum_tile.glsl"

// All the loads come before the first store, so that they are in flight together.
void main() {
    lattice l = params.grid;
    int tile = tiles[own_tile(l)];
    float inflows[ROWS_EACH];
    float speeds[ROWS_EACH];
    int regions[ROWS_EACH];
    unrolled_for (int row = 0; row < ROWS_EACH; row++) {
        ivec2 at = min(tile_cell(row), ivec2(l.columns, l.rows) - 1);
        int i = lattice_index(l, at.x, at.y);
        inflows[row] = cell_inflow(PASS(velocity), l, i);
        speeds[row] = speed_squared(params, velocity[i], velocity[i + lattice_size(l)]);
    }
    unrolled_for (int row = 0; row < ROWS_EACH; row++) {
        ivec2 at = min(tile_cell(row), ivec2(l.columns, l.rows) - 1);
        regions[row] = tile_is_plain(tile) ? tile_region(tile)
                                           : cell_region(cells[lattice_index(l, at.x, at.y)]);
    }

    unrolled_for (int row = 0; row < ROWS_EACH; row++) {
        ivec2 at = tile_cell(row);
        if (at.x >= l.columns || at.y >= l.rows) {
            if (at.x <= l.columns && at.y <= l.rows)
                clear_ghosts(PASS(residual), PASS(search), PASS(last_search), l, at.x, at.y);
            note_cell(row, 0.0, 0.0);
            continue;
        }

        int i = lattice_index(l, at.x, at.y);
        float inflow = inflows[row] - (params.has_means == 1 ? means[regions[row]] : 0.0);
        inflow = regions[row] != 0 ? inflow : 0.0;
        if (params.viscous_share > 0.0)
            pressure[i] = bounded_pressure(pressure[i] + params.viscous_share * inflow);
        residual[i] = inflow;
        note_cell(row, inflow, speeds[row]);
    }
    finish_tile();
}
