#version 460
#include "shaders/film/kernels.h"

layout(local_size_x = 8, local_size_y = 8) in;
BIND(film_darken)

#include "shaders/common/cell.h"
#include "shaders/film/texel.glsl"

void main() {
    ivec2 first = ivec2(gl_GlobalInvocationID.xy) * DARK_SIDE;
    if (!is_on_sheet(params.plan, first))
        return;

    dark_block block = dark_block(0u);
    bool has_wall = false;
    unrolled_for (int bit = 0; bit < DARK_SIDE * DARK_SIDE; bit++) {
        ivec2 at = min(first + ivec2(bit % DARK_SIDE, bit / DARK_SIDE),
                       ivec2(params.plan.width, params.plan.height) - 1);
        ivec3 size = abs(unpacked(source[texel_index(params.plan, at)]));
        if (all(lessThan(size, ivec3(DARK_BELOW))))
            block[bit / 32] |= 1u << (bit & 31);
    }
    if (params.has_walls == 1) {
        ivec2 middle = min(first + DARK_SIDE / 2, ivec2(params.plan.width, params.plan.height) - 1);
        has_wall =
            cell_clearance(cells[lattice_index(params.cells, middle.x, middle.y)]) <= WALL_NEARBY;
    }
    mask[block_index(params.plan, first)] =
        has_wall || block == dark_block(~0u) ? block : dark_block(0u);
}
