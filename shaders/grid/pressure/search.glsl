// What pressure_measure and pressure_update share.

// Of the cell that is `tile_cell(row)`. A closed one may be given that of its tile.
int region_in_tile(int tile, int row) {
    ivec2 at = min(tile_cell(row), ivec2(params.grid.columns, params.grid.rows));
    return tile_region(tile) == MIXED_REGIONS
               ? cell_region(cells[lattice_index(params.grid, at.x, at.y)])
               : tile_region(tile);
}
