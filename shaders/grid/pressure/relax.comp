#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = 256) in;
BIND(pressure_relax)

#define TILE_COLUMNS RELAXED_COLUMNS
#define TILE_ROWS RELAXED_ROWS
#include "shaders/grid/pressure/relax_tile.glsl"

float fine_weight(int axis, int x, int y, bool is_inner) {
    int i = lattice_index(params.fine.cells, x, y);
    return axis == 0 ? x_weights[i] : y_weights[i];
}

void store_cell(int index, float value) {
    correction[index] = value;
}

void main() {
    if (progress[0].is_done == 0.0)
        relax_tile(is_tile_inner());
}
