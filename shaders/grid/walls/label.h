// The work of walls_label on one row.
#ifndef SHADERS_GRID_WALLS_LABEL_H
#define SHADERS_GRID_WALLS_LABEL_H

FORMULA void label_row(READS(parent_link, forest), WRITES(uint, cells), lattice l, int y) {
    int first = lattice_index(l, 0, y);
    int region = 0;
    for (int i = first; i < first + l.columns; i++) {
        if (!cell_is_fluid(cells[i])) {
            region = 0;
            continue;
        }
        if (region == 0) {
            int ancestor = i;
            while (ancestor >= 0)
                ancestor = forest[ancestor];
            region = -1 - ancestor;
        }
        cells[i] = cell_with_region(cells[i], region);
    }
}

#endif
