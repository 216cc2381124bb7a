#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = 256) in;
BIND(pressure_summit)

#include "shaders/grid/pressure/transfer.h"

// The top of the pyramid is held here, from its own index 0, so that a barrier is all that lies
// between its many small passes.
shared float x_weight[SUMMIT_CELLS];
shared float y_weight[SUMMIT_CELLS];
shared float r[SUMMIT_CELLS];
shared float z[SUMMIT_CELLS];

const int invocations = int(gl_WorkGroupSize.x);

level level_above(level base, int height) {
    for (int i = 0; i < height; i++)
        base = level_coarser(base);
    return base;
}

ivec2 nth_cell(int n, int columns) {
    int y = int((float(n) + 0.5) / float(columns));
    return ivec2(n - y * columns, y);
}

void restrict_to(lattice fine, lattice coarse) {
    for (int n = int(gl_LocalInvocationIndex); n < coarse.columns * coarse.rows; n += invocations) {
        ivec2 at = nth_cell(n, coarse.columns);
        int first = lattice_index(fine, 2 * at.x, 2 * at.y);
        r[lattice_index(coarse, at.x, at.y)] = CHILDREN_SUM(r, first, fine.stride);
    }
    barrier();
}

void wrap(lattice l) {
    if (l.wraps == vec2(0.0))
        return;
    for (int n = int(gl_LocalInvocationIndex); n < max(l.columns, l.rows); n += invocations)
        WRAP_LINE(z, l, n);
    barrier();
}

void interpolate(level_params pair) {
    lattice l = pair.fine.cells;
    for (int n = int(gl_LocalInvocationIndex); n < l.columns * l.rows; n += invocations) {
        ivec2 at = nth_cell(n, l.columns);
        kinship k = kinship_of(pair, at.x, at.y);
        z[lattice_index(l, at.x, at.y)] = INTERPOLATED(z, x_weight, y_weight, k);
    }
    barrier();
    wrap(l);
}

void relax(lattice l) {
    int pairs = (l.columns + 1) / 2;
    for (int half_sweep = 0; half_sweep < 2 * SWEEPS; half_sweep++) {
        for (int n = int(gl_LocalInvocationIndex); n < pairs * l.rows; n += invocations) {
            ivec2 at = nth_cell(n, pairs);
            int x = 2 * at.x + ((at.y + half_sweep) & 1);
            if (x >= l.columns)
                continue;

            int i = lattice_index(l, x, at.y);
            vec4 weights = vec4(x_weight[i], x_weight[i + 1], y_weight[i], y_weight[i + l.stride]);
            vec4 around = vec4(z[i - 1], z[i + 1], z[i - l.stride], z[i + l.stride]);
            float rate = relaxation_rate(weights.x, weights.y, weights.z, weights.w);
            z[i] += rate * (r[i] + dot(weights, around - z[i]));
        }
        barrier();
        wrap(l);
    }
}

void main() {
    if (progress[0].is_done == 1.0)
        return;

    int start = lattice_start(params.fine.cells);
    level base = params.fine;
    base.cells.origin -= start;
    int height = 0;
    level top = base;
    for (; !level_is_coarsest(top); height++)
        top = level_coarser(top);
    int size = lattice_start(top.cells) + lattice_size(top.cells);

    for (int i = int(gl_LocalInvocationIndex); i < size; i += invocations) {
        x_weight[i] = x_weights[start + i];
        y_weight[i] = y_weights[start + i];
        r[i] = residual[start + i];
        z[i] = 0.0;
    }
    barrier();

    for (level l = base; !level_is_coarsest(l); l = level_coarser(l))
        restrict_to(l.cells, level_coarser(l).cells);
    relax(top.cells);
    for (int h = height - 1; h >= 0; h--) {
        level l = level_above(base, h);
        interpolate(level_params(l, level_coarser(l), params.metric));
        relax(l.cells);
    }

    for (int i = int(gl_LocalInvocationIndex); i < size; i += invocations) {
        residual[start + i] = r[i];
        correction[start + i] = z[i];
    }
}
