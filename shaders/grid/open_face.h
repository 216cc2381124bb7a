// Reads `cells`.
#ifndef SHADERS_GRID_OPEN_FACE_H
#define SHADERS_GRID_OPEN_FACE_H

#include "shaders/common/cell.h"
#include "shaders/grid/faces.h"

// The lesser clearance of the cells on a face's two sides. Zero is a face that fluid cannot cross.
FORMULA int face_clearance(READS(uint, cells), lattice l, int axis, int x, int y) {
    int index = lattice_index(l, x, y);
    return min(cell_clearance(cells[index]), cell_clearance(cells[index - axis_step(l, axis)]));
}

#endif
