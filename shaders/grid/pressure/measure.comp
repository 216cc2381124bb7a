#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = SUM_TILE_WIDTH, local_size_y = 4) in;
BIND(pressure_measure)

#include "shaders/grid/pressure/measure_tile.glsl"

void main() {
    int tile = tiles[own_tile(params.grid)];
    if (progress[0].is_done == 1.0)
        return;
    CALL_WITH_CONSTANTS(measure_cells, params.is_first == 1, tile_is_plain(tile));
    total_products(tile);
}
