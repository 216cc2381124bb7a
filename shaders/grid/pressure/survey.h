// The work of pressure_survey on one cell, and on what it finds in a tile.
#ifndef SHADERS_GRID_PRESSURE_SURVEY_H
#define SHADERS_GRID_PRESSURE_SURVEY_H

FORMULA bool is_cell_plain(READS(uint, cuts), lattice l, int x, int y) {
    if (x < 1 || y < 1 || x >= l.columns - 1 || y >= l.rows - 1)
        return false;
    int i = lattice_index(l, x, y);
    return cut_is_whole(cuts[i] & cuts[i + 1], 0) && cut_is_whole(cuts[i] & cuts[i + l.stride], 1);
}

// For finding the lowest region, among cells that have one.
FORMULA int region_or_last(uint cell) {
    return cell_region(cell) == 0 ? MAX_REGION : cell_region(cell);
}

FORMULA int surveyed_tile(int lowest, int highest, bool are_all_plain) {
    return lowest < highest ? tile_make(MIXED_REGIONS, false) : tile_make(highest, are_all_plain);
}

#endif
