// The work of walls_span on one row.
#ifndef SHADERS_GRID_WALLS_SPAN_H
#define SHADERS_GRID_WALLS_SPAN_H

FORMULA void span_row(READS(uint, cells), WRITES(int, spans), lattice l, int y) {
    int first = lattice_index(l, 0, y);
    int from_left = MAX_CLEARANCE;
    for (int i = first; i < first + l.columns; i++) {
        from_left = cells[i] == 0u ? 0 : min(from_left + 1, MAX_CLEARANCE);
        spans[i] = from_left;
    }

    int from_right = MAX_CLEARANCE;
    for (int i = first + l.columns - 1; i >= first; i--) {
        from_right = min(from_right + 1, spans[i]);
        spans[i] = from_right;
    }
}

#endif
