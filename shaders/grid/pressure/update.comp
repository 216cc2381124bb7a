#version 460
#define DOWNWARDS
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = SUM_TILE_WIDTH, local_size_y = 4) in;
BIND(pressure_update)

#include "shaders/grid/pressure/search.glsl"
#include "shaders/grid/pressure/sum_tile.glsl"
#include "shaders/grid/pressure/update.h"

struct updated {
    float u;
    float v;
    float inflow;
    float potential;
    float direction;
};

int tile;

float pushed_through(move m, int axis, int x, int y) {
    return push(PASS(cuts), PASS(search), PASS(last_search), params, m, axis, x, y);
}

// Of a ghost only the faces count, and of a place beyond the ghosts nothing does.
updated update_cell(move m, ivec2 place) {
    lattice l = params.grid;
    ivec2 at = m.is_plain ? place : min(place, ivec2(l.columns, l.rows));
    ivec2 next = m.is_plain ? place + 1 : min(place + 1, ivec2(l.columns, l.rows));
    int i = lattice_index(l, at.x, at.y);
    float left = pushed_through(m, 0, at.x, at.y);
    float right = pushed_through(m, 0, next.x, at.y);
    float bottom = pushed_through(m, 1, at.x, at.y);
    float top = pushed_through(m, 1, at.x, next.y);
    float direction = heading(PASS(search), PASS(last_search), params, m, i);
    float rise = m.size * direction + owed_at(PASS(last_search), params, m, i);
    return updated(velocity[i] + left, velocity[i + lattice_size(l)] + bottom,
                   residual[i] + ((left - right) + (bottom - top)),
                   bounded_pressure(pressure[i] + rise), direction);
}

// All the loads come before the first store, so that they are in flight together.
void update_cells(bool is_first, bool is_plain) {
    lattice l = params.grid;
    int regions[ROWS_EACH];
    unrolled_for (int row = 0; row < ROWS_EACH; row++)
        regions[row] = is_plain ? tile_region(tile) : region_in_tile(tile, row);
    updated found[ROWS_EACH];
    unrolled_for (int row = 0; row < ROWS_EACH; row++)
        found[row] = update_cell(move_of(steps[regions[row]], is_first, is_plain), tile_cell(row));

    unrolled_for (int row = 0; row < ROWS_EACH; row++) {
        ivec2 at = tile_cell(row);
        int i = lattice_index(l, at.x, at.y);
        if (is_plain || (at.x <= l.columns && at.y <= l.rows)) {
            velocity[i] = found[row].u;
            velocity[i + lattice_size(l)] = found[row].v;
        }
        if (is_plain || (at.x < l.columns && at.y < l.rows)) {
            residual[i] = found[row].inflow;
            pressure[i] = found[row].potential;
            if (!is_first)
                search[i + lattice_size(l)] = found[row].direction;
            note_cell(row, found[row].inflow, speed_squared(params, found[row].u, found[row].v));
        } else {
            note_cell(row, 0.0, 0.0);
        }
    }
}

void main() {
    tile = tiles[own_tile(params.grid)];
    if (progress[0].is_done == 1.0)
        return;
    CALL_WITH_CONSTANTS(update_cells, params.is_first == 1, tile_is_plain(tile));
    finish_tile();
}
