// The work of walls_count on one row.
#ifndef SHADERS_GRID_WALLS_COUNT_H
#define SHADERS_GRID_WALLS_COUNT_H

FORMULA void count_row(READS(uint, cells), READS(parent_link, forest), WRITES(int, root_counts),
                       lattice l, int y) {
    int first = lattice_index(l, 0, y);
    int count = 0;
    for (int i = first; i < first + l.columns; i++)
        count += cell_is_fluid(cells[i]) && forest[i] == i ? 1 : 0;
    root_counts[y] = count;
}

#endif
