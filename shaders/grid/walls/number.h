// The work of walls_number on one row.
#ifndef SHADERS_GRID_WALLS_NUMBER_H
#define SHADERS_GRID_WALLS_NUMBER_H

FORMULA void number_row(READS(uint, cells), READS(int, root_counts), WRITES(parent_link, forest),
                        region_params p, int y) {
    if (root_counts[y] == 0)
        return;
    int region = 1;
    for (int below = 0; below < y; below++)
        region += root_counts[below];

    int first = lattice_index(p.grid, 0, y);
    for (int i = first; i < first + p.grid.columns; i++) {
        if (cell_is_fluid(cells[i]) && forest[i] == i) {
            forest[i] = -1 - min(region, p.max_regions - 1);
            region++;
        }
    }
}

#endif
