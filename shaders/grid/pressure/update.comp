#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = SUM_TILE_WIDTH, local_size_y = 4) in;
BIND(pressure_update)

#include "shaders/grid/pressure/sum_tile.glsl"

// That of the region of the cell in hand.
vec4 next_step;

float heading(int i) {
    return params.is_first == 1 ? correction[i]
                                : correction[i] + next_step[STEP_CARRY_OVER] * direction[i];
}

// What the step adds to the flux through a face.
float push(float weight, float before, float after) {
    return next_step[STEP_LENGTH] * weight * (before - after);
}

void main() {
    if (progress[0].is_done == 1.0)
        return;

    lattice l = params.grid;
    vec4 own = vec4(0.0);
    unrolled_for (int row = 0; row < ROWS_EACH; row++) {
        ivec2 at = tile_cell(row);
        if (at.x > l.columns || at.y > l.rows)
            continue;

        int i = lattice_index(l, at.x, at.y);
        next_step = steps[params.has_solids == 1 ? cell_region(cells[i]) : 1];
        float here = heading(i);
        float left = push(x_weights[i], heading(i - 1), here);
        float bottom = push(y_weights[i], heading(i - l.stride), here);
        float u = velocity[i] + left;
        float v = velocity[i + lattice_size(l)] + bottom;
        velocity[i] = u;
        velocity[i + lattice_size(l)] = v;
        if (!lattice_has(l, at.x, at.y))
            continue;

        float right = push(x_weights[i + 1], here, heading(i + 1));
        float top = push(y_weights[i + l.stride], here, heading(i + l.stride));
        float inflow = residual[i] + (left - right) + (bottom - top);
        float speed = speed_squared(params, u, v);
        residual[i] = inflow;
        next_direction[i] = here;
        pressure[i] = bounded_pressure(pressure[i] + next_step[STEP_LENGTH] * here);
        own = reduce_pair(own, cell_sums(inflow, speed));
    }
    store_tile_sum(own);
}
