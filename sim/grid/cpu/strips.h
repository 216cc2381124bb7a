// Kernels that sum over tiles go along whole rows, a strip at a time.
#pragma once

#include "shaders/common/cell.h"
#include "shaders/common/fixed.h"
#include "shaders/grid/sum_tile.h"
#include "sim/compute/native.h"

// A part of a row of a tile, whose open cells are all of one region.
typedef struct strip {
    int x;
    int end;
    int y;
    int tile;
    int region;
    bool is_plain;
} strip;

// The longest that starts at a cell, and goes no further than `end`.
NATIVE_PART strip strip_at(lattice l, const int *tiles, const uint *cells, int x, int end, int y) {
    int column = x / SUM_TILE_WIDTH;
    int tile = tile_index(l, column, y / SUM_TILE_HEIGHT);
    strip s = {x,
               min((column + 1) * SUM_TILE_WIDTH, end),
               y,
               tile,
               tile_region(tiles[tile]),
               tile_is_plain(tiles[tile])};
    if (s.region != MIXED_REGIONS)
        return s;

    const uint *row = &cells[lattice_index(l, 0, y)];
    for (s.region = 0; x < s.end; x++) {
        int region = cell_region(row[x]);
        if (region != 0 && s.region != 0 && region != s.region)
            break;
        s.region = max(region, s.region);
    }
    s.end = x;
    return s;
}

// Adds up values by region, as shaders/grid/region_sum.glsl does. It must be emptied after each
// row of tiles, so that its rounding does not depend on how the rows were shared out.
typedef struct region_adder {
    fixed_sum *totals;
    vec4 scale;
    int region;
    vec4 held;
} region_adder;

NATIVE_PART void region_adder_empty(region_adder *a) {
    for (int i = 0; i < 3 && a->region != 0; i++)
        FIXED_ADD(a->totals[3 * a->region + i], a->held[i] * a->scale[i]);
    a->held = (vec4){0};
}

NATIVE_PART void region_adder_add(region_adder *a, int region, vec4 values) {
    if (region == 0)
        return;
    if (region != a->region)
        region_adder_empty(a);
    a->region = region;
    a->held += values;
}

NATIVE_PART bool ends_tiles(int y, int end_row) {
    return (y + 1) % SUM_TILE_HEIGHT == 0 || y + 1 == end_row;
}
