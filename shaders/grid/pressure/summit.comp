#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = 256) in;
BIND(pressure_summit)

#include "shaders/common/reduce.glsl"
#include "shaders/grid/pressure/judge.h"
#include "shaders/grid/pressure/relax.h"

const int invocations = int(gl_WorkGroupSize.x);
// All the levels from SUMMIT_SIDE squared, with their ghosts.
const int summit_cells = 1712;
const int cells_each = (summit_cells + invocations - 1) / invocations;

// The top of the pyramid is held here, from its own index 0, so that a barrier is all that lies
// between its many small passes.
shared float x_weight[summit_cells];
shared float y_weight[summit_cells];
shared float r[summit_cells];
shared float z[summit_cells];
shared level levels[SUMMIT_LEVELS + 1];

ivec2 own_place() {
    return ivec2(gl_LocalInvocationIndex % (SUMMIT_SIDE / 2),
                 gl_LocalInvocationIndex / (SUMMIT_SIDE / 2));
}

bool judge_solve() {
    solve_progress before = progress[0];
    vec4 own = vec4(0.0);
    for (int i = int(gl_LocalInvocationIndex); i < params.tile_count; i += 8 * invocations) {
        unrolled_for (int ahead = 0; ahead < 8 * invocations; ahead += invocations)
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
    ivec2 at = own_place();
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

// What an invocation keeps of a cell while its level is relaxed.
struct held_cell {
    bool exists;
    int index;
    vec4 weights;
    float rate;
    float source;
    float value;
};

// After the coarsest level comes a cell that stays at zero, so every level has parents.
held_cell interpolate(level_params pair, ivec2 parent, ivec2 child) {
    lattice l = pair.fine.cells;
    ivec2 at = 2 * parent + child;
    held_cell c;
    c.exists = at.x < l.columns && at.y < l.rows;
    if (c.exists) {
        int i = lattice_index(l, at.x, at.y);
        kinship k = kinship_of(pair, parent.x, parent.y, child.x, child.y, false);
        c.index = i;
        c.weights = vec4(x_weight[i], x_weight[i + 1], y_weight[i], y_weight[i + l.stride]);
        c.rate = relaxation_rate(c.weights.x, c.weights.y, c.weights.z, c.weights.w);
        c.source = r[i];
        c.value = INTERPOLATED(z, x_weight, y_weight, k);
        z[i] = c.value;
    }
    return c;
}

void relax(inout held_cell c, int stride, int half_sweep) {
    if (!c.exists)
        return;
    int i = c.index;
    vec4 around = vec4(z[i - 1], z[i + 1], z[i - stride], z[i + stride]);
    c.value += relaxation(half_sweep) * c.rate * (c.source + dot(c.weights, around - c.value));
    z[i] = c.value;
}

level_params pair_at(int height) {
    return level_params(levels[height], levels[height + 1], params.levels.metric);
}

// Above the base an invocation has a cell of each level.
void solve_level(level_params pair) {
    ivec2 at = own_place();
    held_cell c = interpolate(pair, at >> 1, at & 1);
    publish(pair.fine.cells);
    unrolled_for (int half_sweep = 0; half_sweep < HALF_SWEEPS; half_sweep++) {
        if (((at.x + at.y + half_sweep) & 1) == 0)
            relax(c, pair.fine.cells.stride, half_sweep);
        publish(pair.fine.cells);
    }
}

// Of the base it has that cell's children.
void solve_base(level_params pair) {
    held_cell square[2][2];
    unrolled_for (int n = 0; n < 4; n++)
        square[n >> 1][n & 1] = interpolate(pair, own_place(), ivec2(n & 1, n >> 1));
    publish(pair.fine.cells);
    unrolled_for (int half_sweep = 0; half_sweep < HALF_SWEEPS; half_sweep++) {
        relax(square[0][half_sweep & 1], pair.fine.cells.stride, half_sweep);
        relax(square[1][~half_sweep & 1], pair.fine.cells.stride, half_sweep);
        publish(pair.fine.cells);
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
    int top = params.only_judges == 1 ? 0 : list_levels(start);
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
    barrier();

    for (int height = 0; height < top; height++)
        restrict_to(levels[height].cells, levels[height + 1].cells);
    for (int height = top; height > 0; height--)
        solve_level(pair_at(height));
    solve_base(pair_at(0));

    for (int i = int(gl_LocalInvocationIndex); i < size; i += invocations) {
        residual[start + i] = r[i];
        correction[start + i] = z[i];
    }
}
