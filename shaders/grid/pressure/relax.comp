#version 460
#include "shaders/grid/pressure/kernels.h"

layout(local_size_x = 16, local_size_y = 16) in;
BIND(pressure_relax)

#include "shaders/grid/pressure/transfer.h"

// A workgroup takes a tile and its halo through all the sweeps without touching memory. Each
// invocation keeps a block of cells in registers, and shows its border to the four around it.
const int block = 4;
const int invocations = 256;

shared float shown[block * block][invocations];

float z[block][block];
float r[block][block];
float rate[block][block];
float left_weight[block][block + 1];
float bottom_weight[block + 1][block];

// Where the world wraps, the halo goes on round it. Elsewhere it ends in ghosts, which have no
// weights.
int place_or_ghost(int place, int count, float wraps) {
    return wraps > 0.0 ? place_within(place, count, wraps) : clamp(place, -1, count);
}

void load(ivec2 corner) {
    lattice l = params.fine.cells;
    int columns[block + 1];
    int rows[block + 1];
    unrolled_for (int i = 0; i <= block; i++) {
        columns[i] = place_or_ghost(corner.x + i, l.columns, l.wraps.x);
        rows[i] = place_or_ghost(corner.y + i, l.rows, l.wraps.y);
    }

    unrolled_for (int j = 0; j <= block; j++) {
        unrolled_for (int i = 0; i <= block; i++) {
            if (j < block)
                left_weight[j][i] = x_weights[lattice_index(l, columns[i], rows[j])];
            if (i < block)
                bottom_weight[j][i] = y_weights[lattice_index(l, columns[i], rows[j])];
        }
    }

    unrolled_for (int j = 0; j < block; j++) {
        unrolled_for (int i = 0; i < block; i++) {
            int x = clamp(columns[i], 0, l.columns - 1);
            int y = clamp(rows[j], 0, l.rows - 1);
            bool is_inside = x == columns[i] && y == rows[j];
            kinship k = kinship_of(params, x, y);
            float interpolated = INTERPOLATED(correction, x_weights, y_weights, k);
            float full_rate = relaxation_rate(left_weight[j][i], left_weight[j][i + 1],
                                              bottom_weight[j][i], bottom_weight[j + 1][i]);
            z[j][i] = is_inside ? interpolated : 0.0;
            rate[j][i] = is_inside ? full_rate : 0.0;
            r[j][i] = residual[lattice_index(l, x, y)];
            shown[j * block + i][gl_LocalInvocationIndex] = z[j][i];
        }
    }
}

// Past the workgroup's border this wraps round, which spoils only the halo.
float shown_by(int offset, int j, int i) {
    return shown[j * block + i][(int(gl_LocalInvocationIndex) + offset) & (invocations - 1)];
}

void relax(int colour) {
    const int last = block - 1;
    unrolled_for (int j = 0; j < block; j++) {
        unrolled_for (int pair = 0; pair < block / 2; pair++) {
            int i = 2 * pair + ((j + colour) & 1);
            vec4 around = vec4(i > 0 ? z[j][max(i - 1, 0)] : shown_by(-1, j, last),
                               i < last ? z[j][min(i + 1, last)] : shown_by(1, j, 0),
                               j > 0 ? z[max(j - 1, 0)][i] : shown_by(-16, last, i),
                               j < last ? z[min(j + 1, last)][i] : shown_by(16, 0, i));
            vec4 weights = vec4(left_weight[j][i], left_weight[j][i + 1], bottom_weight[j][i],
                                bottom_weight[j + 1][i]);
            z[j][i] += rate[j][i] * (r[j][i] + dot(weights, around - z[j][i]));
            shown[j * block + i][gl_LocalInvocationIndex] = z[j][i];
        }
    }
    barrier();
}

// Neighbouring invocations write neighbouring cells.
void store(ivec2 tile_corner) {
    lattice l = params.fine.cells;
    for (int n = int(gl_LocalInvocationIndex); n < RELAXED_TILE * RELAXED_TILE; n += invocations) {
        ivec2 in_tile = ivec2(n % RELAXED_TILE, n / RELAXED_TILE);
        ivec2 owner = (in_tile + HALO) / block;
        ivec2 in_block = (in_tile + HALO) % block;
        ivec2 at = tile_corner + in_tile;
        if (lattice_has(l, at.x, at.y))
            correction[lattice_index(l, at.x, at.y)] =
                shown[in_block.y * block + in_block.x][owner.y * 16 + owner.x];
    }
}

void main() {
    if (progress[0].is_done == 1.0)
        return;

    ivec2 tile_corner = ivec2(gl_WorkGroupID.xy) * RELAXED_TILE;
    load(tile_corner - HALO + ivec2(gl_LocalInvocationID.xy) * block);
    barrier();
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        relax(0);
        relax(1);
    }
    store(tile_corner);
}
