// Reads `pressure`, `means` and `cells`.
#ifndef SHADERS_GRID_READING_GAUGE_H
#define SHADERS_GRID_READING_GAUGE_H

// It is zero on an open edge, or on average in a sealed region, and in a closed cell.
FORMULA float gauge_pressure(READS(float, pressure), READS(float, means), READS(uint, cells),
                             int index) {
    int region = cell_region(cells[index]);
    return region == 0 ? 0.0f : pressure[index] - means[region];
}

#endif
