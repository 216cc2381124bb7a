#version 460
#include "shaders/grid/regions/kernels.h"

layout(local_size_x = SUM_TILE_WIDTH, local_size_y = 4) in;
BIND(regions_sum)

#include "shaders/grid/region_sum.glsl"

void main() {
    unrolled_for (int row = 0; row < ROWS_EACH; row++) {
        ivec2 at = tile_cell(row);
        int i = lattice_index(params.grid, at.x, at.y);
        if (lattice_has(params.grid, at.x, at.y))
            add_in_region(cell_region(cells[i]), vec4(values[i] / params.unit, 1.0,
                                                      touches_open_edge(params, at.x, at.y), 0.0));
    }
    finish_region_sums(tiles[own_tile(params.grid)]);
}
