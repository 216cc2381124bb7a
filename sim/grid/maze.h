// What the projection adds to its multigrid cycle among walls that the coarse levels cannot see.
// shaders/grid/maze/kernels.h has the method. It needs the host between one iteration and the next.
#pragma once

#include "shaders/common/fixed.h"
#include "sim/grid/chunks.h"
#include "sim/grid/pyramid.h"

typedef struct maze {
    const walls *walls;
    uint *cuts; // While they are on their way from the device.
    chunks chunks;
    fixed_sum *totals;
    double *currents;
    float *potentials;
    store device_labels;
    store device_totals;
    store device_potentials;
    store aside;
} maze;

void maze_create(maze *m, const walls *solid, arena *memory);
void maze_destroy(maze *m);
// When the walls have changed.
void maze_forget(maze *m);

// Ends a batch with the next thing that the host needs: the cuts, or else the residual's sums.
void maze_ask(maze *m, const solve *s, batch *b);
// Once that batch has run. If it brought the sums, records what comes before the cycle and returns
// true. `norm` is the residual's.
bool maze_answer(maze *m, const pyramid *levels, const solve *s, double norm, batch *b);
// What comes after the cycle.
void maze_merge(maze *m, const solve *s, batch *b);
