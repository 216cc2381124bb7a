// The cells that particles are sorted into, and the runs of them that hold a place's neighbours.
//
// Positions are scaled so that neighbours lie within 2 of each other. Cells are that wide along y
// and z, and a quarter of it along x, which is the way that they lie in memory. So a place's
// neighbours are in nine runs of particles, and each run can be cut to the chord that reaches it.
// The cells start at -2, which leaves room for the particles of walls.
#ifndef SHADERS_SORT_CELLS_H
#define SHADERS_SORT_CELLS_H

#include "shaders/common/space.h"

#define REACH 2.0f
#define COLUMNS_PER_UNIT 2.0f

// A list is run as rows of this many items. A device may take as few as 65,535 rows.
#define ITEMS_PER_ROW 512

// The entries of a census.
#define CENSUS_SORTED 0 // How many particles the last sort kept.
#define CENSUS_LISTED 1 // How many the next is to look at.
#define CENSUS_MOST 2   // The most that there have been.
#define CENSUS_SIZE 4

STRUCT(cell_grid) {
    int columns;
    int rows;
    int layers; // 1 in a flat world, where z is 0.
    int count;
};

// The first is in it, and the end is just past it.
STRUCT(span) {
    int first;
    int end;
};

// Both are -1 for anything before the cells.
FORMULA int column_at(float x) {
    return to_int(floorf(clamp(x * COLUMNS_PER_UNIT, -5.0f, 1e9f))) + 4;
}

FORMULA int row_at(float y) {
    return to_int(floorf(clamp(y / REACH, -2.0f, 1e9f))) + 1;
}

FORMULA int layer_at(cell_grid g, float z) {
    return g.layers == 1 ? 0 : row_at(z);
}

FORMULA bool has_row(cell_grid g, int row, int layer) {
    return row >= 0 && row < g.rows && layer >= 0 && layer < g.layers;
}

FORMULA int row_start(cell_grid g, int row, int layer) {
    return (layer * g.rows + row) * g.columns;
}

// Or -1, outside them.
FORMULA int cell_at(cell_grid g, vec4 p) {
    int column = column_at(p[0]);
    int row = row_at(p[1]);
    int layer = layer_at(g, p[2]);
    bool is_inside = column >= 0 && column < g.columns && has_row(g, row, layer);
    return is_inside ? row_start(g, row, layer) + column : -1;
}

FORMULA int runs_near(cell_grid g) {
    return g.layers == 1 ? 3 : 9;
}

// From a range within one row to the row that is `offset` further.
FORMULA float gap_to_row(int row, int offset, float low, float high) {
    float top = REACH * to_float(row);
    return offset == 0 ? 0.0f : (offset < 0 ? low - (top - REACH) : top - high);
}

// One of the runs of cells that are within reach of a box, which must lie in one row.
FORMULA span cells_near(cell_grid g, vec4 low, vec4 high, int run) {
    int row = row_at(low[1]);
    int layer = layer_at(g, low[2]);
    int up = run % 3 - 1;
    int back = run < 3 ? 0 : (run < 6 ? -1 : 1);
    float gap_y = gap_to_row(row, up, low[1], high[1]);
    float gap_z = gap_to_row(layer, back, low[2], high[2]);
    float room = REACH * REACH - gap_y * gap_y - gap_z * gap_z;

    span cells;
    cells.first = 0;
    cells.end = 0;
    if (room > 0.0f && has_row(g, row + up, layer + back)) {
        float chord = sqrtf(room);
        int start = row_start(g, row + up, layer + back);
        cells.first = start + clamp(column_at(low[0] - chord), 0, g.columns);
        cells.end = start + clamp(column_at(high[0] + chord) + 1, 0, g.columns);
    }
    return cells;
}

#endif
