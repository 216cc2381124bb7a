// One word a cell says where the solids are. It holds, from its low bits:
//
// - The clearance. Zero is a cell whose centre is solid. Else every cell nearer than that, across
//   or diagonally, is fluid.
// - The region: cells that fluid can pass between have the same one. A solid cell has none, which
//   is zero, unless a wall cuts it and leaves a part to the fluid.
// - The owner: the nearest body, whose velocity the solid there has.
#ifndef SHADERS_CELL_H
#define SHADERS_CELL_H

#include "shaders/common/language.h"

#define MAX_CLEARANCE 48
#define MAX_REGION 8191
#define MAX_OWNER 8191

FORMULA int cell_clearance(uint cell) {
    return to_int(cell & 63u);
}

FORMULA bool cell_is_fluid(uint cell) {
    return cell_clearance(cell) != 0;
}

FORMULA int cell_region(uint cell) {
    return to_int(cell >> 6) & MAX_REGION;
}

FORMULA int cell_owner(uint cell) {
    return to_int(cell >> 19);
}

// A pipe world has no bodies. In an owner's place it keeps how much of the cell is dry, in 64ths.
FORMULA int cell_owner_for_room(float room) {
    return to_int(64.5f - 64.0f * room);
}

FORMULA float cell_room(uint cell) {
    return 1.0f - to_float(cell_owner(cell)) / 64.0f;
}

FORMULA uint cell_make(int owner, int region, int clearance) {
    return to_uint(owner) << 19 | to_uint(region) << 6 | to_uint(clearance);
}

FORMULA uint cell_with_region(uint cell, int region) {
    return cell_make(cell_owner(cell), region, cell_clearance(cell));
}

FORMULA uint cell_with_clearance(uint cell, int clearance) {
    return (cell & ~63u) | to_uint(clearance);
}

#endif
