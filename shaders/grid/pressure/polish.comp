#version 460
#define DOWNWARDS
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = 256) in;
BIND(pressure_polish)

#define TILE_COLUMNS POLISHED_COLUMNS
#define TILE_ROWS POLISHED_ROWS
#include "shaders/grid/pressure/face_weight.h"
#include "shaders/grid/pressure/relax_tile.glsl"

float fine_weight(int axis, int x, int y, bool is_inner) {
    return face_weight(PASS(cuts), params.fine.cells, params.metric, axis, x, y, is_inner);
}

void store_cell(int index, float value) {
    search[index] = value;
}

// Here a tile counts as an inner one only if all that it overlaps is plain.
bool is_all_plain() {
    const uvec2 size = uvec2(TILE_COLUMNS, TILE_ROWS);
    const uvec2 part = uvec2(SUM_TILE_WIDTH, SUM_TILE_HEIGHT);
    int common_bits = -1;
    unrolled_for (uint y = 0; y <= size.y; y += part.y) {
        unrolled_for (uint x = 0; x <= size.x; x += part.x) {
            ivec2 at = ivec2((uvec2(tile_corner()) + min(uvec2(x, y), size - 1)) / part);
            common_bits &= tiles[tile_index(params.fine.cells, at.x, at.y)];
        }
    }
    return tile_is_plain(common_bits);
}

void main() {
    bool is_inner = is_tile_inner() && is_all_plain();
    if (progress[0].is_done == 0.0)
        relax_tile(is_inner);
}
