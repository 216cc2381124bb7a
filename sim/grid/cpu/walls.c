// Native bodies of shaders/grid/walls/kernels.h.

#include "shaders/grid/walls/kernels.h"

#include "shaders/grid/walls/count.h"
#include "shaders/grid/walls/join.h"
#include "shaders/grid/walls/label.h"
#include "shaders/grid/walls/number.h"
#include "shaders/grid/walls/plant.h"
#include "shaders/grid/walls/span.h"
#include "sim/compute/native.h"

NATIVE(walls_mark) {
    lattice l = params.grid;
    for (int y = rows.first_row - 1; y < rows.end_row - 1; y++) {
        uint *row = &k.cells[lattice_index(l, 0, y)];
        for (int x = -1; x <= l.columns; x++)
            row[x] = lattice_has(l, x, y) ? cell_make(0, MAX_CLEARANCE) : ghost_cell(params, x, y);

        for (int i = 0; i < params.obstacle_count; i++) {
            obstacle o = k.obstacles[i];
            if (!window_has_row(o.reach, y))
                continue;
            for (int x = o.reach.x0; x < o.reach.x1; x++)
                row[x] =
                    figure_contains(o.outline, cell_center(params.cell_size, x, y)) ? 0 : row[x];
        }
    }
}

NATIVE(walls_plant) {
    for (int y = rows.first_row; y < rows.end_row; y++)
        plant_row(k.cells, k.forest, params, y);
}

NATIVE(walls_join) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            join_cell(k.cells, k.forest, params, x, y);
    }
}

NATIVE(walls_count) {
    for (int y = rows.first_row; y < rows.end_row; y++)
        count_row(k.cells, k.forest, k.root_counts, params, y);
}

NATIVE(walls_number) {
    for (int y = rows.first_row; y < rows.end_row; y++)
        number_row(k.cells, k.root_counts, k.forest, params, y);
}

NATIVE(walls_label) {
    for (int y = rows.first_row; y < rows.end_row; y++)
        label_row(k.forest, k.cells, params, y);
}

NATIVE(walls_refine) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            k.fine_cells[lattice_index(params.fine, x, y)] = k.cells[coarse_index(params, x, y)];
    }
}

NATIVE(walls_span) {
    for (int y = rows.first_row; y < rows.end_row; y++)
        span_row(k.cells, k.spans, params, y);
}

NATIVE(walls_clear) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        uint *row = &k.cells[lattice_index(params, 0, y)];
        for (int away = 0; away < MAX_CLEARANCE; away++) {
            const int *below = &k.spans[lattice_index(params, 0, max(y - away, 0))];
            const int *above = &k.spans[lattice_index(params, 0, min(y + away, params.rows - 1))];
            vector_for (int x = 0; x < rows.width; x++) {
                int so_far = away == 0 ? MAX_CLEARANCE : cell_clearance(row[x]);
                int clearance = min(so_far, max(away, min(below[x], above[x])));
                row[x] = cell_make(cell_region(row[x]), clearance);
            }
        }
    }
}
