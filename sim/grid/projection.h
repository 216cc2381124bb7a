// Takes the divergence out of a velocity. shaders/grid/pressure/kernels.h has the method.
//
// The device decides when to stop. The host records as many iterations as it expects, and more if
// those were not enough, so the result does not depend on what it expected. A solve that takes
// more than a set number is in a maze, and goes on with the help of maze.h.
#pragma once

#include "sim/grid/maze.h"
#include "sim/grid/pyramid.h"

typedef struct projection {
    const walls *walls;
    buffer *velocity;
    buffer *pressure; // A part of the state.
    pyramid pyramid;
    solve solve;
    buffer *last_search;
    buffer *leftover; // Of a trial. It is needed within one batch only.
    // For each region.
    buffer *totals;
    buffer *tried_totals;
    buffer *steps;
    buffer *means;

    maze maze;
    float maze_steps_left; // A part of the state: how long until the cycle is tried alone again.
    bool is_asking_maze;   // Whether the batch in hand ends with a question for it.

    float expected_iterations;
    solve_progress outcome; // Of the last batch.
} projection;

void projection_create(projection *p, const walls *solid, arena *memory);
void projection_destroy(projection *p);
// Follows a change of the solids.
void projection_rebuild(projection *p, batch *b);

// `viscous_rate` is the viscosity in squared cells a step. It keeps the scratch until it has
// finished.
void projection_start(projection *p, buffer *velocity, scratch borrowed, float tolerance,
                      float viscous_rate, batch *b);
// Once the batch has run: returns true if the solve is done, and else records more of it.
bool projection_finish(projection *p, batch *b);

// Leaves in `means` the mean pressure of each sealed region.
void projection_find_gauge(projection *p, float viscous_rate, batch *b);
// Takes those means from the pressure, which else would drift until it had no precision left.
void projection_level(projection *p, float viscous_rate, batch *b);
// Before walls move: see pressure_extend.
void projection_extend(projection *p, batch *b);
