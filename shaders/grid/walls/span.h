// The work of walls_span on one row.
#ifndef SHADERS_GRID_WALLS_SPAN_H
#define SHADERS_GRID_WALLS_SPAN_H

// Where the row wraps, each scan starts far enough before its end to have met what matters.
FORMULA void span_row(READS(uint, cells), WRITES(int, spans), lattice l, int y) {
    int first = lattice_index(l, 0, y);
    int lead = l.wraps.x > 0.0f ? min(MAX_CLEARANCE, l.columns) : 0;
    int from_left = MAX_CLEARANCE;
    for (int x = -lead; x < l.columns; x++) {
        int i = first + (x < 0 ? x + l.columns : x);
        from_left = cell_is_fluid(cells[i]) ? min(from_left + 1, MAX_CLEARANCE) : 0;
        spans[i] = from_left;
    }

    int from_right = MAX_CLEARANCE;
    for (int x = l.columns - 1 + lead; x >= 0; x--) {
        int i = first + (x < l.columns ? x : x - l.columns);
        from_right = min(from_right + 1, spans[i]);
        spans[i] = from_right;
    }
}

#endif
