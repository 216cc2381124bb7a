#version 460
#include "shaders/grid/walls/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(walls_clear)

void main() {
    int x = int(gl_GlobalInvocationID.x);
    int y = int(gl_GlobalInvocationID.y);
    if (!lattice_has(params, x, y))
        return;

    int index = lattice_index(params, x, y);
    int clearance = spans[index];
    for (int away = 1; away < clearance; away++) {
        int below = spans[lattice_index_within(params, x, y - away)];
        int above = spans[lattice_index_within(params, x, y + away)];
        clearance = min(clearance, max(away, min(below, above)));
    }
    cells[index] = cell_with_clearance(cells[index], clearance);
}
