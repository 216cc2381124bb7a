#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = 256) in;
BIND(pressure_summit)

#include "shaders/common/reduce.glsl"
#include "shaders/grid/pressure/judge.h"
#include "shaders/grid/pressure/relax.h"

const int invocations = int(gl_WorkGroupSize.x);
// All the levels from SUMMIT_SIDE squared, with their ghosts.
const int summit_cells = 1688;
const int cells_each = (summit_cells + invocations - 1) / invocations;

// The top of the pyramid is held here, from its own index 0, so that a barrier is all that lies
// between its many small passes.
shared float x_weight[summit_cells];
shared float y_weight[summit_cells];
shared float r[summit_cells];
shared float z[summit_cells];
shared level levels[SUMMIT_LEVELS + 1];

// Each invocation has a square of four cells on every level, or what there is of it.
ivec2 own_square() {
    return ivec2(gl_LocalInvocationIndex % (SUMMIT_SIDE / 2),
                 gl_LocalInvocationIndex / (SUMMIT_SIDE / 2));
}

bool judge_solve() {
    solve_progress before = progress[0];
    vec4 own = vec4(0.0);
    for (int i = int(gl_LocalInvocationIndex); i < params.tile_count; i += 4 * invocations) {
        unrolled_for (int ahead = 0; ahead < 4 * invocations; ahead += invocations)
            own = reduce_pair(own, i + ahead < params.tile_count ? sums[i + ahead] : vec4(0.0));
    }
    solve_progress after = judge(before, params, workgroup_reduce(own));
    if (was_done(before, params))
        return true;
    if (gl_LocalInvocationIndex == 0)
        progress[0] = after;
    return after.is_done == 1.0;
}

void restrict_to(lattice fine, lattice coarse) {
    ivec2 at = own_square();
    if (lattice_has(coarse, at.x, at.y)) {
        int first = lattice_index(fine, 2 * at.x, 2 * at.y);
        r[lattice_index(coarse, at.x, at.y)] = CHILDREN_SUM(r, first, fine.stride);
    }
    barrier();
}

// Ends a pass over a level.
void publish(lattice l) {
    barrier();
    if (l.wraps == vec2(0.0))
        return;
    WRAP_LINE(z, l, int(gl_LocalInvocationIndex));
    barrier();
}

// Above the coarsest level there is nothing to interpolate.
void solve_level(level_params pair, bool has_parents) {
    lattice l = pair.fine.cells;
    ivec2 square = min(own_square(), ivec2(pair.coarse.cells.columns, pair.coarse.cells.rows) - 1);
    bool is_cell[4];
    int index[4];
    vec4 weights[4];
    float rate[4];
    float source[4];
    float own[4];
    unrolled_for (int n = 0; n < 4; n++) {
        ivec2 at = 2 * square + ivec2(n & 1, n >> 1);
        int i = lattice_index(l, min(at.x, l.columns - 1), min(at.y, l.rows - 1));
        is_cell[n] = square == own_square() && lattice_has(l, at.x, at.y);
        index[n] = i;
        weights[n] = vec4(x_weight[i], x_weight[i + 1], y_weight[i], y_weight[i + l.stride]);
        rate[n] = relaxation_rate(weights[n].x, weights[n].y, weights[n].z, weights[n].w);
        source[n] = r[i];
        kinship k = kinship_of(pair, square.x, square.y, n & 1, n >> 1, false);
        own[n] = has_parents ? INTERPOLATED(z, x_weight, y_weight, k) : 0.0;
    }
    unrolled_for (int n = 0; n < 4; n++) {
        if (is_cell[n])
            z[index[n]] = own[n];
    }
    publish(l);

    unrolled_for (int half_sweep = 0; half_sweep < HALF_SWEEPS; half_sweep++) {
        unrolled_for (int up = 0; up < 2; up++) {
            int n = 2 * up + ((up + half_sweep) & 1);
            int i = index[n];
            vec4 around = vec4(z[i - 1], z[i + 1], z[i - l.stride], z[i + l.stride]);
            own[n] +=
                relaxation(half_sweep) * rate[n] * (source[n] + dot(weights[n], around - own[n]));
        }
        unrolled_for (int up = 0; up < 2; up++) {
            int n = 2 * up + ((up + half_sweep) & 1);
            if (is_cell[n])
                z[index[n]] = own[n];
        }
        publish(l);
    }
}

// Returns the height of the coarsest.
int list_levels(int start) {
    level l = params.levels.fine;
    l.cells.origin -= start;
    for (int height = 0;; height++) {
        level coarse = level_coarser(l);
        if (gl_LocalInvocationIndex == 0) {
            levels[height] = l;
            levels[height + 1] = coarse;
        }
        if (level_is_coarsest(l))
            return height;
        l = coarse;
    }
}

void main() {
    int start = lattice_start(params.levels.fine.cells);
    int size = params.end - start;
    // These loads are on their way while the solve is judged.
    vec3 loaded[cells_each];
    unrolled_for (int n = 0; n < cells_each; n++) {
        int i = start + min(n * invocations + int(gl_LocalInvocationIndex), size - 1);
        loaded[n] = vec3(x_weights[i], y_weights[i], residual[i]);
    }
    if (judge_solve() || params.only_judges == 1)
        return;

    unrolled_for (int n = 0; n < cells_each; n++) {
        int i = n * invocations + int(gl_LocalInvocationIndex);
        if (i >= size)
            continue;
        x_weight[i] = loaded[n].x;
        y_weight[i] = loaded[n].y;
        r[i] = loaded[n].z;
        z[i] = 0.0;
    }
    int top = list_levels(start);
    barrier();

    for (int height = 0; height < top; height++)
        restrict_to(levels[height].cells, levels[height + 1].cells);
    for (int height = top; height >= 0; height--)
        solve_level(level_params(levels[height], levels[height + 1], params.levels.metric),
                    height < top);

    for (int i = int(gl_LocalInvocationIndex); i < size; i += invocations) {
        residual[start + i] = r[i];
        correction[start + i] = z[i];
    }
}
