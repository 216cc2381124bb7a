// The multigrid pyramid. Each level has half the columns and rows of the one before, rounded up.
// The finest has buffers of its own, and the coarse ones follow each other in theirs.
#ifndef SHADERS_GRID_PRESSURE_LEVEL_H
#define SHADERS_GRID_PRESSURE_LEVEL_H

#include "shaders/common/lattice.h"

STRUCT(level) {
    lattice cells;
    // The size of the last column and row beside the others. Halving an odd count leaves them
    // short.
    vec2 last;
};

FORMULA float coarser_last(int count, float last) {
    return 0.5f * ((count & 1) == 1 ? last : 1.0f + last);
}

FORMULA lattice lattice_coarser(lattice l) {
    return lattice_make((l.columns + 1) >> 1, (l.rows + 1) >> 1, lattice_start(l) + lattice_size(l),
                        l.wraps);
}

FORMULA level level_coarser(level fine) {
    lattice l = fine.cells;
    level coarse;
    coarse.cells = lattice_coarser(l);
    coarse.last = vec2(coarser_last(l.columns, fine.last.x), coarser_last(l.rows, fine.last.y));
    return coarse;
}

FORMULA bool level_is_coarsest(level l) {
    return l.cells.columns <= 2 && l.cells.rows <= 2;
}

// The size of cell `i` of `count`. A ghost has none: it stands for the edge itself.
FORMULA float cell_extent(int i, int count, float last) {
    return i < 0 || i >= count ? 0.0f : i == count - 1 ? last : 1.0f;
}

// The distance between the centres on the two sides of face `i`.
FORMULA float face_gap(int i, int count, float last, float wraps) {
    if (wraps > 0.0f && (i == 0 || i == count))
        return 0.5f * (cell_extent(0, count, last) + last);
    return 0.5f * (cell_extent(i - 1, count, last) + cell_extent(i, count, last));
}

// How far fine cell `i` lies from the centre of its coarse cell, in coarse cells: by half of what
// its sibling takes.
FORMULA float offset_from_parent(int i, int count, float last) {
    return 0.25f * cell_extent(i ^ 1, count, last);
}

#endif
