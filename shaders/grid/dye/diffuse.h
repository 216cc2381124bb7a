// The work of dye_diffuse on one cell. Each pair of cells exchanges the same amount, so the total
// is kept, and the rates are low enough that no value leaves the range of those around it.
#ifndef SHADERS_GRID_DYE_DIFFUSE_H
#define SHADERS_GRID_DYE_DIFFUSE_H

// An edge reflects, unless it is joined to another.
FORMULA int reflected(int place, int count, float wraps) {
    if (wraps > 0.0f)
        return place_within(place, count, wraps);
    return place < 0 ? -1 - place : min(place, 2 * count - 1 - place);
}

FORMULA vec4 difference_to(READS(uint, cells), READS(vec4, dye), diffuse_params p, int own,
                           int other) {
    if (p.has_solids == 1 && cell_clearance(cells[own]) + cell_clearance(cells[other]) <= p.spread)
        return NO_DYE;
    return p.has_solids == 0 || cell_is_fluid(cells[other]) ? dye[other] - dye[own] : NO_DYE;
}

FORMULA vec4 diffuse_cell(READS(uint, cells), READS(vec4, dye), diffuse_params p, int x, int y) {
    lattice l = p.dye;
    int own = lattice_index(l, x, y);
    if (p.has_solids == 1 && !cell_is_fluid(cells[own]))
        return NO_DYE;

    vec4 value = dye[own];
    unrolled_for (int way = -1; way <= 1; way += 2) {
        int beside = lattice_index(l, reflected(x + way * p.spread, l.columns, l.wraps.x), y);
        int beyond = lattice_index(l, x, reflected(y + way * p.spread, l.rows, l.wraps.y));
        value += difference_to(PASS(cells), PASS(dye), p, own, beside) * p.rate.x +
                 difference_to(PASS(cells), PASS(dye), p, own, beyond) * p.rate.y;
    }
    return value;
}

#endif
