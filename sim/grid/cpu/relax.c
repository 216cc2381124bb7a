// The native body of pressure_relax, in shaders/grid/pressure/kernels.h.
//
// A tile and its halo go through all the sweeps in the cache, apart from other threads' tiles. Its
// even and odd columns are kept apart, so that the cells of one colour in a row lie together.

#include "shaders/grid/pressure/kernels.h"

#include "shaders/common/figure.h"
#include "shaders/grid/pressure/transfer.h"
#include "sim/compute/native.h"

enum {
    TILE_COLUMNS = 128,
    TILE_ROWS = 2 * RELAXED_TILE,
    // A pair and a row more on each side hold zeros, and the faces that end the halo.
    MAX_PAIRS = TILE_COLUMNS / 2 + HALO + 2,
    MAX_ROWS = TILE_ROWS + 2 * HALO + 2,
};

// Each array is by a column's parity, and then by its pair.
typedef struct tile_row {
    float z[2][MAX_PAIRS];
    float residual[2][MAX_PAIRS];
    float rate[2][MAX_PAIRS];
    float left[2][MAX_PAIRS];
    float below[2][MAX_PAIRS];
} tile_row;

// With its halo. Pair 1 starts at `x0`, which is even, and row 1 is `y0`.
typedef struct tile {
    int x0;
    int y0;
    int pairs;
    int rows;
    tile_row *row;
} tile;

NATIVE_PART int place_or_ghost(int place, int count, float wraps) {
    return wraps > 0 ? place_within(place, count, wraps) : clamp(place, -1, count);
}

NATIVE_PART void load_pair(level_params p, pressure_relax_args k, int first_x, int y, int pair,
                           tile_row *row) {
    lattice l = p.fine.cells;
    for (int parity = 0; parity < 2; parity++) {
        int x = place_or_ghost(first_x + parity, l.columns, l.wraps.x);
        int i = lattice_index(l, x, y);
        row->left[parity][pair] = k.x_weights[i];
        row->below[parity][pair] = k.y_weights[i];
        row->residual[parity][pair] = k.residual[i];
        row->z[parity][pair] = 0;
        if (lattice_has(l, x, y)) {
            kinship kin = kinship_of(p, x, y);
            row->z[parity][pair] = INTERPOLATED(k.correction, k.x_weights, k.y_weights, kin);
        }
    }
}

// Away from the last column the leans are constant, and a pair is a parent's two children.
NATIVE_PART void load_inner_pairs(level_params p, pressure_relax_args k, int first_parent, int y,
                                  int first, int end, tile_row *row) {
    kinship kin = kinship_of(p, 0, y);
    int fine = lattice_index(p.fine.cells, 0, y);
    const float *parents = &k.correction[kin.parent];
    const float *neighbours = &k.correction[kin.y_neighbour];
    const float *x_weights = &k.x_weights[kin.parent];
    const float *y_weights = &k.y_weights[kin.y_face];
    vector_for (int pair = first; pair < end; pair++) {
        int x = first_parent + pair;
        float own = parents[x];
        float leaning = own + kin.y_lean * y_weights[x] * (neighbours[x] - own);
        row->z[0][pair] = leaning + kin.x_lean * x_weights[x] * (parents[x - 1] - own);
        row->z[1][pair] = leaning + kin.x_lean * x_weights[x + 1] * (parents[x + 1] - own);
    }

    const float *left = &k.x_weights[fine + 2 * (first_parent + first)];
    const float *below = &k.y_weights[fine + 2 * (first_parent + first)];
    const float *residual = &k.residual[fine + 2 * (first_parent + first)];
    vector_for (long i = 0; i < end - first; i++) {
        unrolled_for (int parity = 0; parity < 2; parity++) {
            row->left[parity][first + i] = left[2 * i + parity];
            row->below[parity][first + i] = below[2 * i + parity];
            row->residual[parity][first + i] = residual[2 * i + parity];
        }
    }
}

NATIVE_PART void load_row(level_params p, pressure_relax_args k, tile t, int index) {
    lattice l = p.fine.cells;
    tile_row *row = &t.row[index];
    int y = place_or_ghost(t.y0 + index - 1, l.rows, l.wraps.y);
    int first_parent = t.x0 / 2 - 1;
    int first = max(-first_parent, 1);
    int end =
        y < l.rows ? clamp(p.coarse.cells.columns - 1 - first_parent, first, t.pairs + 1) : first;
    if (end > first)
        load_inner_pairs(p, k, first_parent, y, first, end, row);
    for (int pair = 1; pair < first; pair++)
        load_pair(p, k, 2 * (first_parent + pair), y, pair, row);
    for (int pair = end; pair <= t.pairs + 1; pair++)
        load_pair(p, k, 2 * (first_parent + pair), y, pair, row);
    row->z[1][0] = 0;
}

NATIVE_PART void find_rates(lattice l, tile t, int index) {
    tile_row *row = &t.row[index];
    unrolled_for (int parity = 0; parity < 2; parity++) {
        const float *right = &row->left[1 - parity][parity];
        vector_for (int i = 1; i <= t.pairs; i++)
            row->rate[parity][i] = relaxation_rate(row->left[parity][i], right[i],
                                                   row->below[parity][i], row[1].below[parity][i]);
    }
    if (l.wraps.x == 0 && t.x0 + 2 * t.pairs > l.columns)
        row->rate[1][t.pairs] = 0;
}

NATIVE_PART void relax_row(tile_row *row, int parity, int pairs) {
    float *z = row->z[parity];
    const float *z_left = &row->z[1 - parity][parity];
    const float *right = &row->left[1 - parity][parity];
    vector_for (int i = 1; i <= pairs; i++) {
        float own = z[i];
        float excess = row->residual[parity][i] + row->left[parity][i] * (z_left[i - 1] - own) +
                       right[i] * (z_left[i] - own) +
                       row->below[parity][i] * (row[-1].z[parity][i] - own) +
                       row[1].below[parity][i] * (row[1].z[parity][i] - own);
        z[i] = own + row->rate[parity][i] * excess;
    }
}

NATIVE_PART int halo_before(int first, float wraps) {
    return wraps > 0 ? HALO : min(HALO, first);
}

NATIVE_PART int halo_after(int end, int count, float wraps) {
    return wraps > 0 ? HALO : min(HALO, count - end);
}

NATIVE_PART void relax_tile(level_params p, pressure_relax_args k, window own, tile_row *rows) {
    lattice l = p.fine.cells;
    tile t = {own.x0 - halo_before(own.x0, l.wraps.x), own.y0 - halo_before(own.y0, l.wraps.y),
              .row = rows};
    t.pairs = (own.x1 + halo_after(own.x1, l.columns, l.wraps.x) - t.x0 + 1) / 2;
    t.rows = own.y1 + halo_after(own.y1, l.rows, l.wraps.y) - t.y0;

    memset(rows[0].z, 0, sizeof rows[0].z);
    for (int index = 1; index <= t.rows + 1; index++)
        load_row(p, k, t, index);
    for (int index = 1; index <= t.rows; index++)
        find_rates(l, t, index);
    for (int half_sweep = 0; half_sweep < 2 * SWEEPS; half_sweep++) {
        for (int index = 1; index <= t.rows; index++)
            relax_row(&rows[index], (t.y0 + index - 1 + half_sweep) & 1, t.pairs);
    }

    for (int y = own.y0; y < own.y1; y++) {
        const float *even = &rows[y - t.y0 + 1].z[0][(own.x0 - t.x0) / 2 + 1];
        const float *odd = &rows[y - t.y0 + 1].z[1][(own.x0 - t.x0) / 2 + 1];
        float *target = &k.correction[lattice_index(l, own.x0, y)];
        int width = own.x1 - own.x0;
        vector_for (long i = 0; i < width / 2; i++) {
            target[2 * i] = even[i];
            target[2 * i + 1] = odd[i];
        }
        if (width % 2 == 1)
            target[width - 1] = even[width / 2];
    }
}

NATIVE(pressure_relax) {
    tile_row scratch[MAX_ROWS];
    for (int y = rows.first_row; y < rows.end_row && k.progress->is_done == 0; y += TILE_ROWS) {
        for (int x = 0; x < rows.width; x += TILE_COLUMNS) {
            window own = {x, y, min(x + TILE_COLUMNS, rows.width),
                          min(y + TILE_ROWS, rows.end_row)};
            relax_tile(params, k, own, scratch);
        }
    }
}
