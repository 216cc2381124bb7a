#version 460
#include "shaders/grid/walls/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(walls_mark)

void main() {
    int x = int(gl_GlobalInvocationID.x) - 1;
    int y = int(gl_GlobalInvocationID.y) - 1;
    if (x > params.grid.columns || y > params.grid.rows)
        return;

    int index = lattice_index(params.grid, x, y);
    if (!lattice_has(params.grid, x, y)) {
        cells[index] = ghost_cell(params, x, y);
        return;
    }

    vec2 center = cell_center(params.cell_size, x, y);
    bool is_solid = false;
    for (int i = 0; i < params.obstacle_count && !is_solid; i++)
        is_solid =
            window_has(obstacles[i].reach, x, y) && figure_contains(obstacles[i].outline, center);
    cells[index] = is_solid ? 0u : cell_make(0, MAX_CLEARANCE);
}
