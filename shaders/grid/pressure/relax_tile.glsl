// A workgroup takes a tile and its halo through all the sweeps without touching memory. Each
// invocation keeps a block of two columns in registers, and shows it to the four around it.
//
// A kernel defines TILE_COLUMNS and TILE_ROWS before including this, and these two functions after.
#include "shaders/grid/pressure/relax.h"

float fine_weight(int axis, int x, int y, bool is_inner);
void store_cell(int index, float value);

const int across = TILE_COLUMNS / 2;
const int invocations = int(gl_WorkGroupSize.x);
const int block_rows = TILE_ROWS * across / invocations;

// The padding puts a block's two columns in different banks.
shared float shown[block_rows][2][invocations + 16];

// The block's places, and the ones after.
int columns[3];
int rows[block_rows + 1];

float z[block_rows][2];
float r[block_rows][2];
float rate[block_rows][2];
float left_weight[block_rows][3];
float bottom_weight[block_rows + 1][2];

// With the halo.
ivec2 tile_corner() {
    return OWN_GROUP * (ivec2(TILE_COLUMNS, TILE_ROWS) - 2 * HALO) - HALO;
}

// Whether every cell's parent is an inner one: see `kinship_of`.
bool is_tile_inner() {
    ivec2 first = tile_corner();
    ivec2 end = first + ivec2(TILE_COLUMNS, TILE_ROWS);
    return min(first.x, first.y) >= 2 && end.x < params.fine.cells.columns &&
           end.y < params.fine.cells.rows;
}

ivec2 block_in_tile() {
    uint n = gl_LocalInvocationIndex;
    return ivec2(n % across * 2, n / across * block_rows);
}

void find_places(bool is_inner) {
    lattice l = params.fine.cells;
    ivec2 corner = tile_corner() + block_in_tile();
    if (!is_inner && l.wraps.x > 0.0)
        corner.x = place_within(corner.x, l.columns, 1.0);
    if (!is_inner && l.wraps.y > 0.0)
        corner.y = place_within(corner.y, l.rows, 1.0);
    ivec2 period = ivec2(l.wraps.x > 0.0 ? l.columns : 1 << 30, l.wraps.y > 0.0 ? l.rows : 1 << 30);

    int x = corner.x;
    unrolled_for (int i = 0; i <= 2; i++) {
        columns[i] = is_inner ? corner.x + i : clamp(x, -1, l.columns);
        x = x + 1 == period.x ? 0 : x + 1;
    }
    int y = corner.y;
    unrolled_for (int j = 0; j <= block_rows; j++) {
        rows[j] = is_inner ? corner.y + j : clamp(y, -1, l.rows);
        y = y + 1 == period.y ? 0 : y + 1;
    }
}

ivec2 nearest_cell(int j, int i, bool is_inner) {
    ivec2 at = ivec2(columns[i], rows[j]);
    ivec2 last = ivec2(params.fine.cells.columns, params.fine.cells.rows) - 1;
    return is_inner ? at : clamp(at, ivec2(0), last);
}

// With `is_paired`, each square of four cells has one parent, so that they share their loads.
void load(bool is_inner, bool is_paired) {
    find_places(is_inner);
    unrolled_for (int j = 0; j <= block_rows; j++) {
        unrolled_for (int i = 0; i <= 2; i++) {
            if (j < block_rows)
                left_weight[j][i] = fine_weight(0, columns[i], rows[j], is_inner);
            if (i < 2)
                bottom_weight[j][i] = fine_weight(1, columns[i], rows[j], is_inner);
        }
    }

    unrolled_for (int j = 0; j < block_rows; j++) {
        unrolled_for (int i = 0; i < 2; i++) {
            ivec2 at = nearest_cell(j, i, is_inner);
            ivec2 parent = nearest_cell(j & ~1, 0, is_inner) >> 1;
            kinship k = is_paired ? kinship_of(params, parent.x, parent.y, i, j & 1, is_inner)
                                  : kinship_of_cell(params, at.x, at.y);
            float interpolated = INTERPOLATED(correction, x_weights, y_weights, k);
            float full_rate = relaxation_rate(left_weight[j][i], left_weight[j][i + 1],
                                              bottom_weight[j][i], bottom_weight[j + 1][i]);
            rate[j][i] = at == ivec2(columns[i], rows[j]) ? full_rate : 0.0;
            z[j][i] = rate[j][i] > 0.0 ? interpolated : 0.0;
            r[j][i] = residual[lattice_index(params.fine.cells, at.x, at.y)];
        }
    }
}

// Past the workgroup's border this wraps round, which spoils only the halo.
float shown_by(int offset, int j, int i) {
    return shown[j][i][(int(gl_LocalInvocationIndex) + offset) & (invocations - 1)];
}

void relax(int colour, float share) {
    const int last = block_rows - 1;
    unrolled_for (int j = 0; j < block_rows; j++) {
        int i = (j + colour) & 1;
        vec4 around =
            vec4(i == 1 ? z[j][0] : shown_by(-1, j, 1), i == 0 ? z[j][1] : shown_by(1, j, 0),
                 j > 0 ? z[max(j - 1, 0)][i] : shown_by(-across, last, i),
                 j < last ? z[min(j + 1, last)][i] : shown_by(across, 0, i));
        vec4 weights = vec4(left_weight[j][i], left_weight[j][i + 1], bottom_weight[j][i],
                            bottom_weight[j + 1][i]);
        z[j][i] += share * (rate[j][i] * (r[j][i] + dot(weights, around - z[j][i])));
    }
    unrolled_for (int j = 0; j < block_rows; j++)
        shown[j][(j + colour) & 1][gl_LocalInvocationIndex] = z[j][(j + colour) & 1];
    barrier();
}

// Neighbouring invocations write neighbouring cells.
void store() {
    lattice l = params.fine.cells;
    ivec2 corner = tile_corner();
    ivec2 end = min(ivec2(TILE_COLUMNS, TILE_ROWS) - HALO, ivec2(l.columns, l.rows) - corner);
    ivec2 block = block_in_tile();
    unrolled_for (int part = 0; part < 2; part++) {
        int x = HALO + block.x / 2 + part * across;
        int owner = block.y / block_rows * across + x / 2;
        int first = lattice_index(l, corner.x + x, corner.y + block.y);
        unrolled_for (int j = 0; j < block_rows; j++) {
            if (x < end.x && block.y + j >= HALO && block.y + j < end.y)
                store_cell(first + j * l.stride, shown[j][x & 1][owner]);
        }
    }
}

void relax_tile(bool is_inner) {
    // Round a world of an odd size, the squares of a block straddle their parents.
    lattice l = params.fine.cells;
    if (is_inner)
        load(true, true);
    else if (dot(l.wraps, vec2(l.columns & 1, l.rows & 1)) == 0.0)
        load(false, true);
    else
        load(false, false);

    unrolled_for (int j = 0; j < block_rows; j++) {
        shown[j][0][gl_LocalInvocationIndex] = z[j][0];
        shown[j][1][gl_LocalInvocationIndex] = z[j][1];
    }
    barrier();
    for (int half_sweep = 0; half_sweep < HALF_SWEEPS; half_sweep += 2) {
        relax(0, relaxation(half_sweep));
        relax(1, relaxation(half_sweep + 1));
    }
    store();
}
