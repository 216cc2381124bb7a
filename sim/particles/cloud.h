// Particles on a device, sorted by cell. shaders/sort/kernels.h has the method.
#pragma once

#include "shaders/sort/kernels.h"
#include "sim/compute/compute.h"

// Runs a kernel over a list of `count` items.
#define RUN_OVER(b, name, count, ...)                                                              \
    RUN(b, name, ITEMS_PER_ROW, ((count) + ITEMS_PER_ROW - 1) / ITEMS_PER_ROW, __VA_ARGS__)

// The cells for a world of this size, in the units of shaders/sort/cells.h. They are counted in
// doubles, so that a limit can be checked first.
double cell_count_for(const double size[3], int dimensions);
cell_grid cell_grid_for(const double size[3], int dimensions);

// Counts, and the sums of those before each. The counts are zero between scans.
typedef struct scanner {
    store counts;
    store totals;
} scanner;

scanner scanner_create(size_t count, arena *memory);
void scanner_destroy(scanner *s);
void scanner_reserve(scanner *s, size_t count, batch *b);
// Leaves `count` + 1 sums, of which the last is the total.
void scanner_run(scanner *s, int count, buffer *sums, batch *b);

typedef struct cloud {
    cell_grid grid; // It may change to one of no more cells.
    float scale;    // From positions to the units of the cells.
    buffer *census;
    buffer *starts; // For each cell, its first particle; and then their count.
    // The first of each pair is the current one. The second is free between sorts.
    store positions[2];
    store velocities[2];
    store ids[2]; // Whole numbers, as floats.
    store arrivals;
    store order;
    buffer *hand_starts; // NULL unless the particles may crowd.
} cloud;

cloud cloud_create(cell_grid grid, size_t count, arena *memory);
// Keeps the cost of a sort bounded however the particles crowd, for two more passes. The sort's
// scanner then needs a count for each HAND_SIZE particles too.
void cloud_allow_crowds(cloud *c, size_t count, arena *memory);
void cloud_destroy(cloud *c);
// It loses the particles if it has to grow.
void cloud_reserve(cloud *c, size_t count, batch *b);

// `bound` is at least the number that the census lists. The scanner has a count for each cell.
void cloud_sort(cloud *c, int bound, scanner *cells, batch *b);
void stores_swap(store *pair);
