// Native bodies of the kernels in shaders/grid/pressure/kernels.h that follow the walls.

#include "shaders/grid/pressure/kernels.h"

#include "shaders/grid/pressure/extend.h"
#include "shaders/grid/pressure/survey.h"
#include "shaders/grid/pressure/weigh.h"
#include "sim/compute/native.h"

NATIVE_PART int survey_tile(lattice l, pressure_survey_args k, int first_x, int first_y) {
    int end_x = min(first_x + SUM_TILE_WIDTH, l.columns + 1);
    int end_y = min(first_y + SUM_TILE_HEIGHT, l.rows + 1);
    int lowest = MAX_REGION;
    int highest = 0;
    bool are_all_plain = true;
    for (int y = first_y; y < end_y; y++) {
        for (int x = first_x; x < end_x; x++) {
            uint cell = k.cells[lattice_index(l, x, y)];
            lowest = min(lowest, region_or_last(cell));
            highest = max(highest, cell_region(cell));
        }
        for (int x = first_x; x < end_x && are_all_plain; x++)
            are_all_plain = is_cell_plain(k.cuts, l, x, y);
    }
    return surveyed_tile(lowest, highest, are_all_plain);
}

NATIVE(pressure_survey) {
    for (int y = rows.first_row; y < rows.end_row; y += SUM_TILE_HEIGHT) {
        for (int x = 0; x < rows.width; x += SUM_TILE_WIDTH)
            k.tiles[tile_index(params, x / SUM_TILE_WIDTH, y / SUM_TILE_HEIGHT)] =
                survey_tile(params, k, x, y);
    }
}

NATIVE(pressure_weigh) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            weigh_faces(k.cuts, k.x_weights, k.y_weights, params, x, y);
    }
}

NATIVE(pressure_coarsen) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            coarsen_faces(k.x_weights, k.y_weights, params, x, y);
    }
}

NATIVE(pressure_extend) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            extend_pressure(k.cells, k.pressure, params, x, y);
    }
}
