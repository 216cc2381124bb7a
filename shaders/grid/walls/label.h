// The work of walls_label on one row.
#ifndef SHADERS_GRID_WALLS_LABEL_H
#define SHADERS_GRID_WALLS_LABEL_H

FORMULA void label_row(READS(parent_link, forest), WRITES(uint, cells), lattice l, int y) {
    int first = lattice_index(l, 0, y);
    uint run_cell = 0u;
    for (int i = first; i < first + l.columns; i++) {
        if (cells[i] == 0u) {
            run_cell = 0u;
            continue;
        }
        if (run_cell == 0u) {
            int ancestor = i;
            while (ancestor >= 0)
                ancestor = forest[ancestor];
            run_cell = cell_make(-1 - ancestor, MAX_CLEARANCE);
        }
        cells[i] = run_cell;
    }
}

#endif
