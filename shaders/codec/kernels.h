// The kernels that find a liquid's shell: see protocol/codec/shell.h.
//
// Each particle claims the cells whose centres are near it, and the nearest keeps each. Distances
// are integers, so neither the order of the claims nor the back end changes the result.
#ifndef SHADERS_CODEC_KERNELS_H
#define SHADERS_CODEC_KERNELS_H

#include "shaders/common/kernel.h"

// Lists are run as rows of this many items.
#define CODEC_ROW 256

// Distances are in 32nds of a cell. A claim reaches 0.9 cells: past a cell's own corners, and
// across nearly every gap in a liquid, but short of one spacing.
#define CELL_UNITS 32
#define CLAIM_REACH_SQUARED 829
// A claim is the particle's closeness, above its place in the list. Zero is none.
#define CLAIMANT_MASK 0xffffffu

STRUCT(claim_lattice) {
    vec4 cells_in_spacing; // Along each axis.
    int columns;
    int rows;
    int layers;
    int row_words;
    int is_flat;
    int count; // Of the items that the kernel runs over.
};

#define codec_clear_BUFFERS(IN, OUT) OUT(0, uint, claims)
KERNEL(codec_clear, claim_lattice, CODEC_ROW, 1)

// An item is a particle. They are all one row, because the native body cannot be shared out.
#define codec_claim_BUFFERS(IN, OUT) IN(0, vec4, positions) OUT(1, uint, claims)
KERNEL(codec_claim, claim_lattice, CODEC_ROW, 1)

// An item is a word of 32 cells.
#define codec_fill_BUFFERS(IN, OUT) IN(0, uint, claims) OUT(1, uint, filled)
KERNEL(codec_fill, claim_lattice, CODEC_ROW, 1)

// An item is a point of the shell. It gives its claimant's offset from its cell's centre, as three
// signed bytes in eighths of a cell, and that particle's dye and id.
#define codec_point_BUFFERS(IN, OUT)                                                               \
    IN(0, uint, cells)                                                                             \
    IN(1, uint, claims)                                                                            \
    IN(2, vec4, positions)                                                                         \
    IN(3, float, ids) IN(4, vec4, dye) OUT(5, uint, offsets) OUT(6, vec4, claimants)
KERNEL(codec_point, claim_lattice, CODEC_ROW, 1)

FORMULA int cells_along(claim_lattice l, int axis) {
    return axis == 0 ? l.columns : (axis == 1 ? l.rows : l.layers);
}

FORMULA int claim_index(claim_lattice l, int x, int y, int z) {
    return (y * l.layers + z) * l.row_words * 32 + x;
}

// A coordinate in spacings, as units from the lattice's corner.
FORMULA int units_at(claim_lattice l, vec4 position, int axis) {
    if (axis == 2 && l.is_flat != 0)
        return CELL_UNITS / 2;
    float cells = position[axis] * l.cells_in_spacing[axis];
    int sixteenths = to_int(clamp(16.0f * cells, 0.0f, 1e9f));
    return 2 * min(sixteenths, 16 * cells_along(l, axis) - 1) + 1;
}

FORMULA int units_from_centre(int units, int cell) {
    return units - cell * CELL_UNITS - CELL_UNITS / 2;
}

STRUCT(bid) {
    int index;
    uint claim; // Zero if the cell is out of reach.
};

// For one of the eight cells around a particle.
FORMULA bid bid_for(claim_lattice l, vec4 position, int particle, int corner) {
    int cell[3];
    int squared = 0;
    bool is_inside = true;
    unrolled_for (int axis = 0; axis < 3; axis++) {
        int units = units_at(l, position, axis);
        cell[axis] = (units + CELL_UNITS / 2) / CELL_UNITS - ((corner >> axis) & 1);
        int away = units_from_centre(units, cell[axis]);
        squared += away * away;
        is_inside = is_inside && cell[axis] >= 0 && cell[axis] < cells_along(l, axis);
    }
    bid made;
    made.index = 0;
    made.claim = 0u;
    if (is_inside && squared <= CLAIM_REACH_SQUARED) {
        made.index = claim_index(l, cell[0], cell[1], cell[2]);
        made.claim = (to_uint((CLAIM_REACH_SQUARED - squared) / 4 + 1) << 24) | to_uint(particle);
    }
    return made;
}

FORMULA uint packed_offset(claim_lattice l, vec4 position, int index) {
    int row = index / (32 * l.row_words);
    uint bytes = 0u;
    unrolled_for (int axis = 0; axis < 3; axis++) {
        int cell =
            axis == 0 ? index % (32 * l.row_words) : (axis == 1 ? row / l.layers : row % l.layers);
        int away = units_from_centre(units_at(l, position, axis), cell);
        int eighths = clamp((away + CELL_UNITS + 2) / 4 - 8, -7, 7);
        bytes |= (to_uint(eighths) & 0xffu) << (8 * axis);
    }
    return bytes;
}

#endif
