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
// Once `progress` says that the solve is done, every kernel but the first returns at once.
#ifndef SHADERS_GRID_PRESSURE_KERNELS_H
#define SHADERS_GRID_PRESSURE_KERNELS_H

#include "shaders/common/cell.h"
#include "shaders/common/fixed.h"
#include "shaders/common/kernel.h"
#include "shaders/grid/faces.h"
#include "shaders/grid/pressure/level.h"
#include "shaders/grid/sum_tile.h"

// Red-black Gauss-Seidel on each level, a little over-relaxed.
#define SWEEPS 4
#define RELAXATION 1.15f
// Each half sweep spoils one more ring of a tile that is relaxed apart from its neighbours.
#define HALO (2 * SWEEPS)
#define RELAXED_TILE 48

// The levels that fit this many cells together, ghosts included, are solved by one workgroup.
#define SUMMIT_CELLS 1792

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

STRUCT(level_params) {
    level fine;
    level coarse;
    vec2 metric; // The weight of an open face along each axis, which is 1 for square cells.
};

STRUCT(sum_params) {
    lattice grid;
    float speed_ratio; // A cell's height over its width.
    int is_first;      // Of the iterations, so that there is no last direction.
    int has_solids;
    int region_count;
    // For pressure_begin: whether to take `means` from the residual, and the share of it that goes
    // straight into the pressure.
    int has_means;
    float viscous_share;
};

STRUCT(judge_params) {
    int tile_count;
    int is_start;
    float tolerance;
    float inflow; // Through the edges, in cells a step.
};

// The weights of the finest level's faces.
#define pressure_weigh_BUFFERS(IN, OUT)                                                            \
    IN(0, uint, cuts) OUT(1, float, x_weights) OUT(2, float, y_weights)
KERNEL(pressure_weigh, level_params, 32, 8)

// The weights of a coarse level, from the open length of the faces that each one covers.
#define pressure_coarsen_BUFFERS(IN, OUT) OUT(0, float, x_weights) OUT(1, float, y_weights)
KERNEL(pressure_coarsen, level_params, 32, 8)

// Gives each closed cell the pressure of the open ones beside it, for when a wall moves off it.
#define pressure_extend_BUFFERS(IN, OUT) IN(0, uint, cells) OUT(1, float, pressure)
KERNEL(pressure_extend, lattice, 32, 8)

// The first residual. Sums its square, the velocity's and its own size, and finds the top speed's
// square.
// Viscosity has resisted the divergence, and that stress is pressure too: this is the rotational
// form of Guermond and Shen (2004), without which a thick fluid's pressure lags for many steps.
#define pressure_begin_BUFFERS(IN, OUT)                                                            \
    IN(0, float, velocity)                                                                         \
    IN(1, uint, cells)                                                                             \
    IN(2, float, means) OUT(3, float, residual) OUT(4, float, pressure) OUT(5, vec4, sums)
KERNEL(pressure_begin, sum_params, SUM_TILE_WIDTH, SUM_TILE_HEIGHT)

// Decides from such sums whether the solve is done.
#define pressure_judge_BUFFERS(IN, OUT) IN(0, vec4, sums) OUT(1, solve_progress, progress)
KERNEL(pressure_judge, judge_params, 1, 1)

// Sums the residual onto the coarse level.
#define pressure_restrict_BUFFERS(IN, OUT) IN(0, solve_progress, progress) OUT(1, float, residual)
KERNEL(pressure_restrict, level_params, 32, 8)

#define LEVEL_BUFFERS(IN, OUT, RESIDUAL)                                                           \
    IN(0, solve_progress, progress)                                                                \
    IN(1, float, x_weights)                                                                        \
    IN(2, float, y_weights) RESIDUAL(3, float, residual) OUT(4, float, correction)

// The whole cycle, from the fine level to the coarsest and back.
#define pressure_summit_BUFFERS(IN, OUT) LEVEL_BUFFERS(IN, OUT, OUT)
KERNEL(pressure_summit, level_params, 1, 1)

// Interpolates the coarse level's correction onto the fine one, and relaxes it.
#define pressure_relax_BUFFERS(IN, OUT) LEVEL_BUFFERS(IN, OUT, IN)
KERNEL(pressure_relax, level_params, RELAXED_TILE, RELAXED_TILE)

// Sums r.z, z.Az and z.Ad in each region, for the residual r, the correction z and the last
// direction d. They are in units of `product_unit`.
#define pressure_measure_BUFFERS(IN, OUT)                                                          \
    IN(0, solve_progress, progress)                                                                \
    IN(1, uint, cells)                                                                             \
    IN(2, float, x_weights)                                                                        \
    IN(3, float, y_weights)                                                                        \
    IN(4, float, residual)                                                                         \
    IN(5, float, correction) IN(6, float, direction) OUT(7, fixed_sum, totals)
KERNEL(pressure_measure, sum_params, SUM_TILE_WIDTH, SUM_TILE_HEIGHT)

// Chooses each region's next direction and step from those sums, and clears them.
#define pressure_aim_BUFFERS(IN, OUT)                                                              \
    IN(0, solve_progress, progress) OUT(1, fixed_sum, totals) OUT(2, vec4, steps)
KERNEL(pressure_aim, sum_params, 64, 1)

// Takes the step, in the pressure, the velocity and the residual. Sums as pressure_begin does.
#define pressure_update_BUFFERS(IN, OUT)                                                           \
    IN(0, solve_progress, progress)                                                                \
    IN(1, uint, cells)                                                                             \
    IN(2, vec4, steps)                                                                             \
    IN(3, float, x_weights)                                                                        \
    IN(4, float, y_weights)                                                                        \
    IN(5, float, correction)                                                                       \
    IN(6, float, direction)                                                                        \
    OUT(7, float, next_direction)                                                                  \
    OUT(8, float, residual) OUT(9, float, pressure) OUT(10, float, velocity) OUT(11, vec4, sums)
KERNEL(pressure_update, sum_params, SUM_TILE_WIDTH, SUM_TILE_HEIGHT)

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
    return u * u + v * v * p.speed_ratio * p.speed_ratio;
}

// The residual's norm is mostly its sharpest parts, and says little of what they add up to. No
// cross-section's flux can be off by more than the sum of its sizes, so with an inflow that must be
// within the tolerance too.
FORMULA solve_progress judge(solve_progress s, judge_params p, vec4 total) {
    float allowed = p.tolerance * p.tolerance;
    // Rounding a velocity leaves a divergence of some parts in ten million of it.
    float noise = 1e-13f * total[1] + 1e-22f;
    if (p.is_start == 1) {
        s.reference = max(total[0], noise / allowed);
        s.iterations = 0.0f;
    } else {
        s.iterations += 1.0f;
    }
    s.remaining = total[0];
    s.top_speed = sqrtf(total[3]);
    bool leaks = p.inflow > 0.0f && total[2] > p.tolerance * p.inflow && s.remaining > noise;
    bool goes_on = leaks || s.remaining > allowed * s.reference;
    s.is_done = goes_on && s.iterations < to_float(MAX_ITERATIONS) ? 0.0f : 1.0f;
    return s;
}

// The share of a cell's residual that one relaxation adds to its correction.
FORMULA float relaxation_rate(float left, float right, float below, float above) {
    float diagonal = left + right + below + above;
    return diagonal > 0.0f ? RELAXATION / diagonal : 0.0f;
}

#endif
