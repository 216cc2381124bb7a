// The work of reading_derive on one cell.
#ifndef SHADERS_GRID_READING_DERIVE_H
#define SHADERS_GRID_READING_DERIVE_H

#include "shaders/grid/flow/cell_curl.h"
#include "shaders/grid/reading/gauge.h"

FORMULA float derive_cell(READS(float, velocity), READS(float, pressure), READS(float, means),
                          READS(uint, cells), READS(uint, cuts), derive_params p, int x, int y) {
    lattice l = p.grid;
    int u = face_index(l, 0, x, y);
    int v = face_index(l, 1, x, y);
    if (p.quantity == DERIVE_SOLID)
        return cut_solid_share(cuts[u]);
    if (!cell_is_fluid(cells[u]))
        return 0.0f;
    if (p.quantity == DERIVE_PRESSURE)
        return gauge_pressure(PASS(pressure), PASS(means), PASS(cells), u);
    if (p.quantity == DERIVE_DIVERGENCE)
        return (velocity[u + 1] - velocity[u]) + (velocity[v + l.stride] - velocity[v]);
    return cell_curl(PASS(velocity), l, p.aspect, x, y);
}

#endif
