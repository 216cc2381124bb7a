#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = SUM_TILE_WIDTH, local_size_y = 4) in;
BIND(pressure_measure)

#include "shaders/grid/pressure/measure.h"
#include "shaders/grid/pressure/sum_tile.glsl"

void main() {
    if (progress[0].is_done == 1.0)
        return;

    lattice l = params.grid;
    vec4 own = vec4(0.0);
    unrolled_for (int row = 0; row < rows_each; row++) {
        ivec2 at = tile_cell(row);
        if (at.x > l.columns || at.y > l.rows)
            continue;

        int i = lattice_index(l, at.x, at.y);
        own.x += residual[i] * correction[i];
        own.y += FACE_PRODUCT(correction, correction, i, l.stride);
        if (params.is_first == 0)
            own.z += FACE_PRODUCT(correction, direction, i, l.stride);
    }
    store_tile_sum(own);
}
