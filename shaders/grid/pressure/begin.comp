#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = SUM_TILE_WIDTH, local_size_y = 4) in;
BIND(pressure_begin)

#include "shaders/grid/pressure/sum_tile.glsl"

void main() {
    lattice l = params.grid;
    vec4 own = vec4(0.0);
    unrolled_for (int row = 0; row < ROWS_EACH; row++) {
        ivec2 at = tile_cell(row);
        if (!lattice_has(l, at.x, at.y))
            continue;

        int u = face_index(l, 0, at.x, at.y);
        int v = face_index(l, 1, at.x, at.y);
        float inflow = (velocity[u] - velocity[u + 1]) + (velocity[v] - velocity[v + l.stride]);
        int region = params.has_solids == 1 ? cell_region(cells[u]) : 1;
        if (params.has_means == 1)
            inflow -= means[region];
        inflow = region != 0 ? inflow : 0.0;
        if (params.viscous_share > 0.0)
            pressure[u] = bounded_pressure(pressure[u] + params.viscous_share * inflow);

        float speed = speed_squared(params, velocity[u], velocity[v]);
        residual[u] = inflow;
        own = reduce_pair(own, cell_sums(inflow, speed));
    }
    store_tile_sum(own);
}
