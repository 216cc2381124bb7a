// The work of pressure_extend on one cell.
#ifndef SHADERS_GRID_PRESSURE_EXTEND_H
#define SHADERS_GRID_PRESSURE_EXTEND_H

FORMULA void extend_pressure(READS(uint, cells), WRITES(float, pressure), lattice l, int x, int y) {
    if (cell_region(cells[lattice_index(l, x, y)]) != 0)
        return;
    float sum = 0.0f;
    float count = 0.0f;
    for (int i = 1; i < 9; i += 2) {
        int neighbour = lattice_index_within(l, x + i % 3 - 1, y + i / 3 - 1);
        if (cell_region(cells[neighbour]) != 0) {
            sum += pressure[neighbour];
            count += 1.0f;
        }
    }
    if (count > 0.0f)
        pressure[lattice_index(l, x, y)] = sum / count;
}

#endif
