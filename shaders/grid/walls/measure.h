// The work of walls_measure on one cell.
#ifndef SHADERS_GRID_WALLS_MEASURE_H
#define SHADERS_GRID_WALLS_MEASURE_H

#include "shaders/common/distance.h"

// An outline that runs exactly through a point covers it, whatever the rounding.
#define OUTLINE_MARGIN 2e-3f

FORMULA float distance_in_cells(READS(float, pool), measure_params p, figure f, float x, float y) {
    float metres = figure_distance(PASS(pool), f, vec2(x * p.cell_size.x, y * p.cell_size.y));
    return metres / max(p.cell_size.x, p.cell_size.y) - OUTLINE_MARGIN;
}

FORMULA vec4 distances_to(READS(float, pool), measure_params p, figure f, int column, int row) {
    float x = to_float(column);
    float y = to_float(row);
    float middle = distance_in_cells(PASS(pool), p, f, x + 0.5f, y + 0.5f);
    if (f.form != FIGURE_PICTURE && fabsf(middle) > DISTANCE_LIMIT + 1.0f)
        return vec4(middle, middle, middle, middle);
    return vec4(middle, distance_in_cells(PASS(pool), p, f, x, y),
                distance_in_cells(PASS(pool), p, f, x, y + 0.5f),
                distance_in_cells(PASS(pool), p, f, x + 0.5f, y));
}

#define NO_DISTANCES vec4(3e38f, 3e38f, 3e38f, 3e38f)

FORMULA vec4 limited_distances(vec4 found) {
    vec4 limit = vec4(DISTANCE_LIMIT, DISTANCE_LIMIT, DISTANCE_LIMIT, DISTANCE_LIMIT);
    return clamp(found, -limit, limit);
}

FORMULA uint first_word(int owner, float middle) {
    return middle > 0.0f ? cell_make(owner, 1, MAX_CLEARANCE) : cell_make(owner, 0, 0);
}

#endif
