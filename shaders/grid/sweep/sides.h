// Finds fluid on the same side of a wall as a cell is, or was. The regions vouch for it: a cell
// that the wall has not disturbed has both a region of a step ago and one of now. Reads `cells`,
// `earlier_cells` and `wakes`.
#ifndef SHADERS_GRID_SWEEP_SIDES_H
#define SHADERS_GRID_SWEEP_SIDES_H

#include "shaders/grid/ways.h"

#define NO_CELL (-1)
// The last search tries this many cells along each side of the world.
#define SCAN_SIDE 12

FORMULA bool is_undisturbed(READS(uint, cells), READS(uint, earlier_cells), READS(wake, wakes),
                            int index) {
    return cell_is_fluid(cells[index]) && cell_is_fluid(earlier_cells[index]) &&
           wakes[index].contact != CONTACT_OVERRUN;
}

// The way from a cell's centre to the middle of each of its neighbours, those across a face first.
FORMULA vec2 compass(int i) {
    float sign_of = (i & 1) == 0 ? 1.0f : -1.0f;
    return i < 2   ? vec2(sign_of, 0.0f)
           : i < 4 ? vec2(0.0f, sign_of)
                   : vec2(sign_of, i < 6 ? 1.0f : -1.0f);
}

// Whether a cell is undisturbed, and of the region that `own` had, if `is_earlier`, or else has.
FORMULA bool is_on_same_side(READS(uint, cells), READS(uint, earlier_cells), READS(wake, wakes),
                             int own, int index, bool is_earlier) {
    bool is_alike = is_earlier
                        ? cell_region(earlier_cells[index]) == cell_region(earlier_cells[own])
                        : cell_region(cells[index]) == cell_region(cells[own]);
    return is_alike && is_undisturbed(PASS(cells), PASS(earlier_cells), PASS(wakes), index);
}

// The strides of a search grow, so that it is short at any speed.
FORMULA int further_than(int away) {
    return away + 1 + away / 8;
}

// Looks along `way`, then all round, then all over the world. Failing that, the wall has carried
// the whole region along.
FORMULA int cell_on_same_side(READS(uint, cells), READS(uint, earlier_cells), READS(wake, wakes),
                              lattice l, vec2 p, vec2 way, bool is_earlier) {
    int own = lattice_index_at(l, p);
    float speed = max(longest_side(way), 1e-6f);
    int furthest = to_int(min(1.125f * speed + 3.0f, to_float(max(l.columns, l.rows))));
    for (int away = 1; away <= furthest; away = further_than(away)) {
        int index = lattice_index_at(l, moved(p, way, to_float(away) / speed));
        if (is_on_same_side(PASS(cells), PASS(earlier_cells), PASS(wakes), own, index, is_earlier))
            return index;
    }
    for (int away = 1; away <= furthest; away = further_than(away)) {
        for (int i = 0; i < 8; i++) {
            int index = lattice_index_at(l, moved(p, compass(i), to_float(away)));
            if (is_on_same_side(PASS(cells), PASS(earlier_cells), PASS(wakes), own, index,
                                is_earlier))
                return index;
        }
    }

    for (int i = 0; i < SCAN_SIDE * SCAN_SIDE; i++) {
        int index = lattice_index(l, (l.columns - 1) * (i % SCAN_SIDE) / (SCAN_SIDE - 1),
                                  (l.rows - 1) * (i / SCAN_SIDE) / (SCAN_SIDE - 1));
        if (is_on_same_side(PASS(cells), PASS(earlier_cells), PASS(wakes), own, index, is_earlier))
            return index;
    }

    int carried = lattice_index_at(l, moved(p, way, 1.0f));
    bool is_fluid = cell_is_fluid(is_earlier ? cells[carried] : earlier_cells[carried]);
    bool is_other = is_undisturbed(PASS(cells), PASS(earlier_cells), PASS(wakes), carried);
    return is_fluid && !is_other ? carried : NO_CELL;
}

// The cell whose fluid of a step ago a cell now has.
FORMULA int source_of(READS(uint, cells), READS(uint, earlier_cells), READS(wake, wakes), lattice l,
                      int x, int y) {
    return cell_on_same_side(PASS(cells), PASS(earlier_cells), PASS(wakes), l,
                             cell_center(vec2(1.0f, 1.0f), x, y),
                             wakes[lattice_index(l, x, y)].back, false);
}

// The cell that a cell's fluid of a step ago has been pushed to.
FORMULA int heir_of(READS(uint, cells), READS(uint, earlier_cells), READS(wake, wakes), lattice l,
                    int x, int y) {
    return cell_on_same_side(PASS(cells), PASS(earlier_cells), PASS(wakes), l,
                             cell_center(vec2(1.0f, 1.0f), x, y),
                             wakes[lattice_index(l, x, y)].ahead, true);
}

#endif
