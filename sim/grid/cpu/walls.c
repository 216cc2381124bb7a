// Native bodies of shaders/grid/walls/kernels.h.

#include "shaders/grid/walls/kernels.h"

#include "shaders/grid/walls/border.h"
#include "shaders/grid/walls/count.h"
#include "shaders/grid/walls/cut.h"
#include "shaders/grid/walls/join.h"
#include "shaders/grid/walls/label.h"
#include "shaders/grid/walls/measure.h"
#include "shaders/grid/walls/number.h"
#include "shaders/grid/walls/plant.h"
#include "shaders/grid/walls/span.h"
#include "sim/compute/native.h"

NATIVE(walls_measure) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        vec4 *nearest = &k.distances[lattice_index(params.grid, 0, y)];
        uint *cells = &k.cells[lattice_index(params.grid, 0, y)];
        for (int x = 0; x < rows.width; x++) {
            nearest[x] = NO_DISTANCES;
            cells[x] = first_word(STILL_BODY, 1);
        }

        for (int i = 0; i < params.obstacle_count; i++) {
            if (!window_has_row(k.obstacles[i].reach, y))
                continue;
            obstacle o = k.obstacles[i];
            for (int x = o.reach.x0; x < o.reach.x1; x++) {
                vec4 found = distances_to(k.pool, params, o.outline, x, y);
                if (found[0] < nearest[x][0])
                    cells[x] = first_word(FIRST_OBSTACLE + i, found[0]);
                nearest[x] = min(nearest[x], found);
            }
        }
        for (int x = 0; x < rows.width; x++)
            nearest[x] = limited_distances(nearest[x]);
    }
}

// Most cells are far from every wall, and all have the same word.
NATIVE(walls_cut) {
    lattice l = params.grid;
    uint uncut = cut_face(0, 1, DISTANCE_LIMIT) | cut_face(1, 1, DISTANCE_LIMIT);
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++) {
            int i = lattice_index(l, x, y);
            bool is_clear = x > 0 && y > 0 && x < l.columns - 1 && y < l.rows - 1;
            if (is_clear) {
                vec4 least =
                    min(min(k.distances[i], k.distances[i + 1]), k.distances[i + l.stride]);
                least = min(least, min(k.distances[i - 1], k.distances[i - l.stride]));
                is_clear = min(min(least[0], least[1]), min(least[2], least[3])) >= 1;
            }
            k.cuts[i] = is_clear ? uncut : cut_cell(k.distances, k.cells, params, x, y);
        }
    }
}

NATIVE(walls_border) {
    for (int y = rows.first_row - 1; y < rows.end_row - 1; y++) {
        for (int x = -1; x < rows.width - 1; x++)
            border_cell(k.cuts, k.cells, params, x, y);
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
        uint *row = &k.fine_cells[lattice_index(params.fine, 0, y)];
        if (y > rows.first_row && lattice_index_under(params.grid, params.fine, 0, y) ==
                                      lattice_index_under(params.grid, params.fine, 0, y - 1)) {
            memcpy(row, row - params.fine.stride, (size_t)rows.width * sizeof *row);
            continue;
        }
        uint coarse = 0;
        uint refined = 0;
        for (int x = 0; x < rows.width; x++) {
            uint next = k.cells[lattice_index_under(params.grid, params.fine, x, y)];
            refined = next == coarse ? refined : refined_cell(params, next);
            coarse = next;
            row[x] = refined;
        }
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
            const int *below = &k.spans[lattice_index_within(params, 0, y - away)];
            const int *above = &k.spans[lattice_index_within(params, 0, y + away)];
            vector_for (int x = 0; x < rows.width; x++) {
                int so_far = away == 0 ? MAX_CLEARANCE : cell_clearance(row[x]);
                int clearance = min(so_far, max(away, min(below[x], above[x])));
                row[x] = cell_with_clearance(row[x], clearance);
            }
        }
    }
}
