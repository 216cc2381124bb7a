// The multigrid cycle of the projection, and its coarse levels. shaders/grid/pressure/kernels.h has
// the method.
#pragma once

#include "shaders/grid/pressure/kernels.h"
#include "sim/grid/walls.h"

enum {
    PYRAMID_MAX_LEVELS = 20
};

typedef struct pyramid {
    const walls *walls;
    level levels[PYRAMID_MAX_LEVELS]; // The first is the flow's own.
    int summit; // The first coarse level that one workgroup can hold with all above it.
    int coarsest;

    buffer *tiles;
    buffer *x_weights;
    buffer *y_weights;
    buffer *residual;
    buffer *correction;
} pyramid;

// What a cycle needs of the solve that it serves.
typedef struct solve {
    buffer *progress;
    buffer *sums;
    buffer *residual;
    buffer *search;
    int iterations; // That have been recorded.
    float tolerance;
} solve;

void pyramid_create(pyramid *p, const walls *solid, arena *memory);
// Follows a change of the solids.
void pyramid_rebuild(const pyramid *p, batch *b);
level_params pyramid_pair(const pyramid *p, int fine);

// For a residual that has been changed since pressure_begin or pressure_update restricted it.
void pyramid_restrict(const pyramid *p, const solve *s, batch *b);
// Judges the solve, and unless it is done finds a correction that would remove most of the
// residual.
void pyramid_cycle(const pyramid *p, const solve *s, batch *b);
// Only judges it.
void pyramid_judge(const pyramid *p, const solve *s, batch *b);
