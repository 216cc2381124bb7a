// What can be seen of a liquid: which cells of a lattice it fills, and a point in each filled cell
// that touches an empty one or the tank. In 2D every filled cell can be seen. A frame stands alone.
#pragma once

#include "protocol/codec/coder.h"

enum {
    SHELL_MAX_WORDS = 1 << 20,
    SHELL_MAX_SIDE = 1 << 16,
    SHELL_OFFSET_STEPS = 8, // In a cell. An offset is less than this either way.
};

// A bit for each cell, in words of 32 along x. Rows follow each other along z, and then along y.
typedef struct shell_lattice {
    int dimensions;
    int cells[3];       // In 2D there is one along z.
    float cell_size[3]; // They differ a little, so that whole cells span the tank.
} shell_lattice;

typedef struct shell_point {
    uint32_t cell;          // 32 times its word, plus its bit.
    uint32_t neighbours[2]; // Earlier points, as near as there are.
    // From the cell's centre. It is kept only on an axis along which the cell touches an empty one.
    int8_t offset[3];
    uint8_t open_sides; // Two bits an axis: the cell before is empty, and the cell after is.
} shell_point;

// Zero is one that has had no frame.
typedef struct shell {
    bool is_valid;
    uint32_t tick;
    shell_lattice lattice;
    size_t count;
    slab filled;
    slab seen; // For each word, the bits that have points, and the first of those points.
    slab points;
} shell;

void shell_clear(shell *s);
bool shell_read(shell *s, coder *from);
// In metres.
float shell_widest_cell(const shell_lattice *l);
void shell_locate(const shell *s, const shell_point *p, float *position);

// Writing

size_t shell_row_words(const shell_lattice *l);
size_t shell_words(const shell_lattice *l);
// Returns the words, for the caller to fill. Bits past the end of a row must be zero.
uint32_t *shell_begin(shell *s, const shell_lattice *l);
// Lists the points, whose offsets the caller then sets. It fails if `count` is over the limit.
bool shell_find_points(shell *s, size_t limit);
bool shell_write(shell *s, uint32_t tick, packet *written);
