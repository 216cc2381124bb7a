// The kernels of a prefix sum, and of a stable counting sort of particles by cell.
//
// On a GPU the particles of a cell arrive in any order, and are ranked by their old places as they
// are copied. The native bodies count in order, and need no ranking.
//
// Ranking takes the square of a cell's count. So where particles may crowd without limit, a crowded
// cell is first dealt into small hands, by a hash, and only each hand is kept in order.
#ifndef SHADERS_SORT_KERNELS_H
#define SHADERS_SORT_KERNELS_H

#include "shaders/common/kernel.h"
#include "shaders/common/random.h"
#include "shaders/sort/cells.h"

#define SCAN_TILE 2048

// An index that may depend on timing.
#define arrival int

// A hand has about this many particles, and a cell with two hands' worth is crowded.
#define HAND_SIZE 16

STRUCT(sorting) {
    cell_grid grid;
    float scale; // From positions to the cells' units.
    int deals_crowds;
};

FORMULA int cell_of(sorting s, vec4 position) {
    return cell_at(s.grid, position * s.scale);
}

// Of a cell, from the places that its particles will have. No two cells share a hand. It is empty
// unless the cell is crowded.
FORMULA span hands_of(sorting s, int start, int end) {
    bool is_crowded = s.deals_crowds != 0 && end - start >= 2 * HAND_SIZE;
    span hands;
    hands.first = start / HAND_SIZE;
    hands.end = hands.first + (is_crowded ? (end - start) / HAND_SIZE : 0);
    return hands;
}

FORMULA int hand_for(span hands, int old_place) {
    return hands.first + to_int(scrambled(to_uint(old_place)) % to_uint(hands.end - hands.first));
}

// The sum of each tile of a list, whose length is the parameter. A row is a tile.
#define sort_total_BUFFERS(IN, OUT) IN(0, int, counts) OUT(1, int, totals)
KERNEL(sort_total, int, 1, 1)

// For each item, the sum of those before it. It clears the counts.
#define sort_scan_BUFFERS(IN, OUT) IN(0, int, totals) OUT(1, int, counts) OUT(2, int, starts)
KERNEL(sort_scan, int, 1, 1)

// Counts the particles of each cell. One that is outside the cells is dropped.
#define sort_count_BUFFERS(IN, OUT)                                                                \
    IN(0, int, census) IN(1, vec4, positions) OUT(2, int, counts) OUT(3, arrival, arrivals)
KERNEL(sort_count, sorting, 128, 1)

// Counts those of each hand.
#define sort_split_BUFFERS(IN, OUT)                                                                \
    IN(0, int, census)                                                                             \
    IN(1, vec4, positions) IN(2, int, starts) OUT(3, int, counts) OUT(4, arrival, arrivals)
KERNEL(sort_split, sorting, 128, 1)

// Lists each cell's particles.
#define sort_scatter_BUFFERS(IN, OUT)                                                              \
    IN(0, int, census)                                                                             \
    IN(1, vec4, positions)                                                                         \
    IN(2, int, starts) IN(3, int, hand_starts) IN(4, arrival, arrivals) OUT(5, arrival, order)
KERNEL(sort_scatter, sorting, 128, 1)

// Copies them to their new places, and updates the census.
#define sort_reorder_BUFFERS(IN, OUT)                                                              \
    IN(0, int, starts)                                                                             \
    IN(1, arrival, order)                                                                          \
    IN(2, vec4, positions)                                                                         \
    IN(3, vec4, velocities)                                                                        \
    IN(4, float, ids)                                                                              \
    OUT(5, vec4, new_positions)                                                                    \
    OUT(6, vec4, new_velocities) OUT(7, float, new_ids) OUT(8, int, census) IN(9, int, hand_starts)
KERNEL(sort_reorder, sorting, 128, 1)

#endif
