// The kernels of the projection, which takes the divergence out of the velocity.
//
// It solves A p = -div u, where A p sums weight * (p - neighbour's p) over a cell's faces, by
// flexible conjugate gradients (Notay 2000). The preconditioner is a sawtooth multigrid cycle: sum
// the residual down the pyramid, then interpolate and relax on the way up. Each iteration changes
// the velocity itself, so the rounding of a large smooth pressure is repaired by the next one.
//
// The cycle's coarse levels blur walls, so each region takes its own steps: one that has nothing to
// correct is left exactly as it is.
//
// An iteration's `search` is two planes: the cycle's correction, and the direction made from it.
// The first direction is the correction itself, and is not copied. Both are zero in closed cells.
//
// Where one iteration is unlikely to be enough, the first only tries its correction, whole, and the
// second cycle works on what that would leave. In one region the two corrections span the same
// space as if the step had been measured and taken, so the second iteration takes both steps in one
// pass.
//
// Once `progress` says that the solve is done, the kernels that read it return at once.
#ifndef SHADERS_GRID_PRESSURE_KERNELS_H
#define SHADERS_GRID_PRESSURE_KERNELS_H

#include "shaders/common/cell.h"
#include "shaders/common/fixed.h"
#include "shaders/common/kernel.h"
#include "shaders/grid/cut.h"
#include "shaders/grid/faces.h"
#include "shaders/grid/pressure/level.h"
#include "shaders/grid/sum_tile.h"

// Red-black Gauss-Seidel on each level. Each half sweep spoils one more ring of a tile that is
// relaxed apart from its neighbours.
#define HALF_SWEEPS 6
#define HALO HALF_SWEEPS
// Of such tiles, with their halo.
#define RELAXED_COLUMNS 32
#define RELAXED_ROWS 32
#define POLISHED_COLUMNS 64
#define POLISHED_ROWS 48

// A tile's residual is summed onto this many coarser levels in one pass.
#define RESTRICTED_LEVELS 4
// The levels of no more columns and rows than this are solved by one workgroup.
#define SUMMIT_SIDE 32
#define SUMMIT_LEVELS 5

#define MAX_ITERATIONS 250
// Far above any that a flow can have.
#define MAX_PRESSURE 1e18f

// Where a solve stands. Its numbers are all floats.
STRUCT(solve_progress) {
    float is_done;
    float iterations;
    float reference; // The squared norm that the residual's is measured against.
    float remaining; // The residual's squared norm.
    float top_speed; // In cells a step, along x.
};

// A region's next step is a vec4 of these.
#define STEP_LENGTH 0
#define STEP_CARRY_OVER 1 // The share of the last direction that is in the next.
#define STEP_CURVATURE 2  // d.Ad, of that direction.
#define STEP_OWED 3 // The length of the step along the last direction, if that was only tried.

STRUCT(level_params) {
    level fine;
    level coarse;
    vec2 metric; // The weight of an open face along each axis, which is 1 for square cells.
};

STRUCT(sum_params) {
    lattice grid;
    lattice coarse;
    vec2 metric;
    int is_first;       // Of the iterations, so that there is no last direction.
    int last_direction; // Where it starts in `last_search`.
    int follows_trial;
    int region_count;
    // For pressure_begin: whether to take `means` from the residual, and the share of it that goes
    // straight into the pressure.
    int has_means;
    float viscous_share;
};

STRUCT(summit_params) {
    level_params levels;
    int tile_count;
    int iterations; // So far.
    float tolerance;
    float inflow; // Through the edges, in cells a step.
    int only_judges;
    int end; // Of the single cell after the coarsest level.
};

// Each tile's word: see sum_tile.h.
#define pressure_survey_BUFFERS(IN, OUT) IN(0, uint, cells) IN(1, uint, cuts) OUT(2, int, tiles)
KERNEL(pressure_survey, lattice, SUM_TILE_WIDTH, SUM_TILE_HEIGHT)

// The weights of the first coarse level, from the open length of the faces that each one covers.
// Those of the finest are not kept: see face_weight.h.
#define pressure_weigh_BUFFERS(IN, OUT)                                                            \
    IN(0, uint, cuts) OUT(1, float, x_weights) OUT(2, float, y_weights)
KERNEL(pressure_weigh, level_params, 32, 8)

// Likewise those of each level after it.
#define pressure_coarsen_BUFFERS(IN, OUT) OUT(0, float, x_weights) OUT(1, float, y_weights)
KERNEL(pressure_coarsen, level_params, 32, 8)

// Gives each closed cell the pressure of the open ones beside it, for when a wall moves off it.
#define pressure_extend_BUFFERS(IN, OUT) IN(0, uint, cells) OUT(1, float, pressure)
KERNEL(pressure_extend, lattice, 32, 8)

// The first residual, which it also restricts. Sums its square, the velocity's and its own size,
// and finds the top speed's square. It clears the ghosts of the buffers that the solve borrows.
// Viscosity has resisted the divergence, and that stress is pressure too: this is the rotational
// form of Guermond and Shen (2004), without which a thick fluid's pressure lags for many steps.
#define pressure_begin_BUFFERS(IN, OUT)                                                            \
    IN(0, float, velocity)                                                                         \
    IN(1, int, tiles)                                                                              \
    IN(2, uint, cells)                                                                             \
    IN(3, float, means)                                                                            \
    OUT(4, float, residual)                                                                        \
    OUT(5, float, coarse_residual)                                                                 \
    OUT(6, float, pressure) OUT(7, vec4, sums) OUT(8, float, search) OUT(9, float, last_search)
KERNEL(pressure_begin, sum_params, SUM_TILE_WIDTH, SUM_TILE_HEIGHT)

// Sums a level's residual onto the next few.
#define pressure_restrict_BUFFERS(IN, OUT) IN(0, float, residual) OUT(1, float, coarse_residual)
KERNEL(pressure_restrict, level_params, SUM_TILE_WIDTH, SUM_TILE_HEIGHT)

// Decides from the sums whether the solve is done. If not, it runs the cycle from the fine level to
// the coarsest and back. A batch ends with one that only judges.
#define pressure_summit_BUFFERS(IN, OUT)                                                           \
    IN(0, vec4, sums)                                                                              \
    IN(1, float, x_weights)                                                                        \
    IN(2, float, y_weights)                                                                        \
    OUT(3, solve_progress, progress) OUT(4, float, residual) OUT(5, float, correction)
KERNEL(pressure_summit, summit_params, 1, 1)

#define RELAX_BUFFERS(IN, CORRECTION)                                                              \
    IN(0, solve_progress, progress)                                                                \
    IN(1, float, x_weights)                                                                        \
    IN(2, float, y_weights) IN(3, float, residual) CORRECTION(4, float, correction)

// Interpolates the coarse level's correction onto the fine one, and relaxes it.
#define pressure_relax_BUFFERS(IN, OUT) RELAX_BUFFERS(IN, OUT)
KERNEL(pressure_relax, level_params, RELAXED_COLUMNS - 2 * HALO, RELAXED_ROWS - 2 * HALO)

// The same onto the finest level.
#define pressure_polish_BUFFERS(IN, OUT)                                                           \
    RELAX_BUFFERS(IN, IN) IN(5, int, tiles) IN(6, uint, cuts) OUT(7, float, search)
KERNEL(pressure_polish, level_params, POLISHED_COLUMNS - 2 * HALO, POLISHED_ROWS - 2 * HALO)

#define SEARCH_BUFFERS(IN, SEARCH)                                                                 \
    IN(0, solve_progress, progress)                                                                \
    IN(1, int, tiles)                                                                              \
    IN(2, uint, cells) IN(3, uint, cuts) IN(4, float, last_search) SEARCH(5, float, search)

// Sums r.z, z.Az and z.Ad in each region, for the residual r, the correction z and the last
// direction d. They are in units of `product_unit`.
#define pressure_measure_BUFFERS(IN, OUT)                                                          \
    SEARCH_BUFFERS(IN, IN) IN(6, float, residual) OUT(7, fixed_sum, totals)
KERNEL(pressure_measure, sum_params, SUM_TILE_WIDTH, SUM_TILE_HEIGHT)

// Measures the first correction so. It also finds the residual that all of that would leave, and
// restricts it.
#define pressure_try_BUFFERS(IN, OUT)                                                              \
    SEARCH_BUFFERS(IN, IN)                                                                         \
    IN(6, float, residual)                                                                         \
    OUT(7, fixed_sum, totals) OUT(8, float, leftover) OUT(9, float, coarse_residual)
KERNEL(pressure_try, sum_params, SUM_TILE_WIDTH, SUM_TILE_HEIGHT)

// Chooses each region's next direction and step from those sums, and clears them.
#define pressure_aim_BUFFERS(IN, OUT)                                                              \
    IN(0, solve_progress, progress)                                                                \
    OUT(1, fixed_sum, totals) OUT(2, fixed_sum, tried_totals) OUT(3, vec4, steps)
KERNEL(pressure_aim, sum_params, 64, 1)

// Takes the step, in the pressure, the velocity and the residual. Restricts and sums as
// pressure_begin does.
#define pressure_update_BUFFERS(IN, OUT)                                                           \
    SEARCH_BUFFERS(IN, OUT)                                                                        \
    IN(6, vec4, steps)                                                                             \
    OUT(7, float, residual)                                                                        \
    OUT(8, float, coarse_residual)                                                                 \
    OUT(9, float, pressure) OUT(10, float, velocity) OUT(11, vec4, sums)
KERNEL(pressure_update, sum_params, SUM_TILE_WIDTH, SUM_TILE_HEIGHT)

// Calls a function of two booleans with constants, so that each case is compiled by itself.
#define CALL_WITH_CONSTANTS(call, first, second)                                                   \
    do {                                                                                           \
        if ((first) && (second))                                                                   \
            call(true, true);                                                                      \
        else if (first)                                                                            \
            call(true, false);                                                                     \
        else if (second)                                                                           \
            call(false, true);                                                                     \
        else                                                                                       \
            call(false, false);                                                                    \
    } while (false)

// The faces that pressure_measure sums over end here. Where the world wraps, the last is the first.
FORMULA int measured_end(int count, float wraps) {
    return count + 1 - to_int(wraps);
}

// In a long maze r.z may be a billion times r.r.
FORMULA float product_unit(solve_progress s) {
    return 64.0f * s.remaining;
}

FORMULA float bounded_pressure(float value) {
    return clamp(value, -MAX_PRESSURE, MAX_PRESSURE);
}

FORMULA float speed_squared(sum_params p, float u, float v) {
    return u * u + v * v * (p.metric.x * p.metric.x);
}

#endif
