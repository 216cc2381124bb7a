// One word a cell says where the solids are. Zero is solid. Else the low byte is the clearance:
// every cell nearer than that, across or diagonally, is fluid. Above it stands the region: cells
// that fluid can pass between have the same one. The ghost cells of an open edge are not zero.
#ifndef SHADERS_CELL_H
#define SHADERS_CELL_H

#include "shaders/common/language.h"

#define MAX_CLEARANCE 48

FORMULA int cell_clearance(uint cell) {
    return to_int(cell & 255u);
}

FORMULA int cell_region(uint cell) {
    return to_int(cell >> 8);
}

FORMULA uint cell_make(int region, int clearance) {
    return to_uint(region) << 8 | to_uint(clearance);
}

#endif
