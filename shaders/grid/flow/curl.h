// The work of flow_curl on one cell.
#ifndef SHADERS_GRID_FLOW_CURL_H
#define SHADERS_GRID_FLOW_CURL_H

#include "shaders/grid/flow/cell_curl.h"

// Confinement sees none beside a solid or an edge, so that it reaches through neither.
FORMULA float confined_curl(READS(float, velocity), READS(uint, cells), curl_params p, int x,
                            int y) {
    lattice l = p.grid;
    int from_side = min(x, l.columns - 1 - x) + to_int(l.wraps.x);
    int from_end = min(y, l.rows - 1 - y) + to_int(l.wraps.y);
    int room = min(cell_clearance(cells[lattice_index(l, x, y)]) - 1, min(from_side, from_end));
    float curl = cell_curl(PASS(velocity), l, p.aspect, x, y);
    return room > 0 ? curl : 0.0f;
}

// The column or row of an item of the run.
FORMULA int curl_place(int item, int count) {
    return item > count ? -1 : item;
}

// For a ghost too.
FORMULA float curl_within(READS(float, velocity), READS(uint, cells), curl_params p, int x, int y) {
    lattice l = p.grid;
    return confined_curl(PASS(velocity), PASS(cells), p, place_within(x, l.columns, l.wraps.x),
                         place_within(y, l.rows, l.wraps.y));
}

#endif
