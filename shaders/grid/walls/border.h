// The work of walls_border on one cell or ghost. Others are being written meanwhile, but only in
// the regions of solid cells, which it does not read.
#ifndef SHADERS_GRID_WALLS_BORDER_H
#define SHADERS_GRID_WALLS_BORDER_H

FORMULA int region_of_solid(READS(uint, cuts), WRITES(uint, cells), lattice l, int x, int y) {
    int index = lattice_index(l, x, y);
    if (!cut_is_open(cuts[index], 0) && !cut_is_open(cuts[index + 1], 0) &&
        !cut_is_open(cuts[index], 1) && !cut_is_open(cuts[index + l.stride], 1))
        return 0;

    int region = 0;
    for (int i = 0; i < 9; i++) {
        uint neighbour = cells[lattice_index_within(l, x + i % 3 - 1, y + i / 3 - 1)];
        region = cell_is_fluid(neighbour) ? cell_region(neighbour) : region;
    }
    return region;
}

// Beyond an open edge the world goes on as it ends. Beyond a closed one is that edge's body, except
// where an obstacle has stopped it up.
FORMULA void border_cell(READS(uint, cuts), WRITES(uint, cells), border_params p, int x, int y) {
    lattice l = p.grid;
    int inside_x = place_within(x, l.columns, l.wraps.x);
    int inside_y = place_within(y, l.rows, l.wraps.y);
    uint cell = cells[lattice_index(l, inside_x, inside_y)];
    if (cell_is_fluid(cell) && lattice_has(l, x, y))
        return;

    int which_edge = edge_before(l, x, y);
    if (which_edge >= 0 && !edges_have(p.open_edges, which_edge))
        cell = cell_make(cell_is_fluid(cell) ? which_edge : STILL_BODY, 0, 0);
    else if (!cell_is_fluid(cell))
        cell =
            cell_with_region(cell, region_of_solid(PASS(cuts), PASS(cells), l, inside_x, inside_y));
    cells[lattice_index(l, x, y)] = cell;
}

#endif
