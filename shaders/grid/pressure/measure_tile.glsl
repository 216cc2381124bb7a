// What pressure_measure and pressure_try share.
#include "shaders/grid/pressure/measure.h"
#include "shaders/grid/pressure/search.glsl"
#include "shaders/grid/region_sum.glsl"

vec4 found[ROWS_EACH];

void measure_cells(bool is_first, bool is_plain) {
    lattice l = params.grid;
    ivec2 end = ivec2(measured_end(l.columns, l.wraps.x), measured_end(l.rows, l.wraps.y));
    unrolled_for (int row = 0; row < ROWS_EACH; row++) {
        ivec2 at = is_plain ? tile_cell(row) : min(tile_cell(row), end - 1);
        products own = cell_products(PASS(cuts), PASS(residual), PASS(search), PASS(last_search),
                                     params, at.x, at.y, is_first, is_plain);
        found[row] = vec4(own.with_residual, own.with_itself, own.with_direction, 0.0) *
                     float(at == tile_cell(row));
    }
}

// Every invocation calls.
void total_products(int tile) {
    float per_unit = 1.0 / product_unit(progress[0]);
    unrolled_for (int row = 0; row < ROWS_EACH; row++)
        add_in_region(region_in_tile(tile, row), found[row] * per_unit);
    finish_region_sums(tile);
}
