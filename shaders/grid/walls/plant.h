// The work of walls_plant on one row.
#ifndef SHADERS_GRID_WALLS_PLANT_H
#define SHADERS_GRID_WALLS_PLANT_H

FORMULA void plant_row(READS(uint, cells), WRITES(parent_link, forest), lattice l, int y) {
    int first = lattice_index(l, 0, y);
    int run_start = first;
    for (int i = first; i < first + l.columns; i++) {
        if (!cell_is_fluid(cells[i]))
            run_start = i + 1;
        else
            forest[i] = run_start;
    }
}

#endif
