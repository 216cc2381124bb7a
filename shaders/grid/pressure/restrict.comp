#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = SUM_TILE_WIDTH, local_size_y = 4) in;
BIND(pressure_restrict)

#include "shaders/grid/pressure/restrict_tile.glsl"

void main() {
    lattice l = params.fine.cells;
    unrolled_for (int row = 0; row < ROWS_EACH; row++) {
        ivec2 at = tile_cell(row);
        hold_residual(row,
                      lattice_has(l, at.x, at.y) ? residual[lattice_index(l, at.x, at.y)] : 0.0);
    }
    restrict_tile(params.coarse.cells);
}
