#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = SUM_TILE_WIDTH, local_size_y = 4) in;
BIND(pressure_measure)

#include "shaders/grid/pressure/measure.h"
#include "shaders/grid/region_sum.glsl"

void main() {
    if (progress[0].is_done == 1.0)
        return;

    lattice l = params.grid;
    float per_unit = 1.0 / product_unit(progress[0]);
    unrolled_for (int row = 0; row < ROWS_EACH; row++) {
        ivec2 at = tile_cell(row);
        if (at.x >= measured_end(l.columns, l.wraps.x) || at.y >= measured_end(l.rows, l.wraps.y))
            continue;

        int i = lattice_index(l, at.x, at.y);
        vec4 own = vec4(residual[i] * correction[i],
                        FACE_PRODUCT(correction, correction, i, l.stride), 0.0, 0.0);
        if (params.is_first == 0)
            own.z = FACE_PRODUCT(correction, direction, i, l.stride);
        add_in_region(params.has_solids == 1 ? cell_region(cells[i]) : 1, own * per_unit);
    }
    finish_region_sums(params.has_solids == 1);
}
