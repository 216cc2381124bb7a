// The native bodies of pressure_relax and pressure_polish, in shaders/grid/pressure/kernels.h.
//
// A tile and its halo go through all the sweeps in one pass upwards, apart from other threads'
// tiles. Each half sweep follows a row behind the one before, so a ring of a few rows is all that
// the cache must hold. Even and odd columns are kept apart, so that a row's cells of one colour lie
// together.

#include "shaders/grid/pressure/kernels.h"

#include "shaders/grid/pressure/face_weight.h"
#include "shaders/grid/pressure/relax.h"
#include "sim/compute/native.h"

enum {
    LANES = 16, // Of the widest vector.
    MAX_PAIRS = 5 * LANES,
    TILE_COLUMNS = 2 * (MAX_PAIRS - HALO),
    FIRST_PAIR = LANES, // The room before and after is for neighbours, and keeps vectors aligned.
    ROW_PAIRS = MAX_PAIRS + 2 * LANES,
    RING_ROWS = HALF_SWEEPS + 2,
};

// Each array is by a column's parity, and then by its pair.
typedef struct tile_row {
    _Alignas(LANES * sizeof(float)) float z[2][ROW_PAIRS];
    float residual[2][ROW_PAIRS];
    float rate[2][ROW_PAIRS];
    float left[2][ROW_PAIRS];
    float below[2][ROW_PAIRS];
} tile_row;

typedef struct job {
    level_params params;
    const float *x_weights;
    const float *y_weights;
    const float *correction;
    const float *residual;
    bool is_finest;
    const uint *cuts; // Of the finest.
    float *target;
} job;

// Its pairs of columns, with the halo.
typedef struct tile {
    int first_x; // Of pair 0, which is even.
    int loaded_end;
    int relaxed_end; // After whole vectors. What has not been loaded is zero.
} tile;

NATIVE_PART float fine_weight(job j, int axis, int x, int y) {
    lattice l = j.params.fine.cells;
    if (j.is_finest)
        return face_weight(j.cuts, l, j.params.metric, axis, x, y, false);
    return (axis == 0 ? j.x_weights : j.y_weights)[lattice_index(l, x, y)];
}

NATIVE_PART void load_cell(job j, int x, int y, int parity, int pair, tile_row *row) {
    row->left[parity][pair] = fine_weight(j, 0, x, y);
    row->below[parity][pair] = fine_weight(j, 1, x, y);
    row->residual[parity][pair] = j.residual[lattice_index(j.params.fine.cells, x, y)];
}

NATIVE_PART void load_outer_pair(job j, tile t, int y, int pair, tile_row *row) {
    lattice l = j.params.fine.cells;
    for (int parity = 0; parity < 2; parity++) {
        int x = place_or_ghost(t.first_x + 2 * pair + parity, l.columns, l.wraps.x);
        load_cell(j, x, y, parity, pair, row);
        row->z[parity][pair] = 0;
        if (lattice_has(l, x, y)) {
            kinship kin = kinship_of_cell(j.params, x, y);
            row->z[parity][pair] = INTERPOLATED(j.correction, j.x_weights, j.y_weights, kin);
        }
    }
}

// Between the first coarse column and the last, each parent's kin are those of the one before,
// moved along.
NATIVE_PART void load_inner_pairs(job j, tile t, int y, int first, int end, tile_row *row) {
    int shift = t.first_x / 2 - 1;
    const float *parents = &j.correction[shift];
    const float *x_weights = &j.x_weights[shift];
    const float *y_weights = &j.y_weights[shift];
    kinship kin = kinship_of(j.params, 1, y >> 1, 0, y & 1, false);
    vector_for (int pair = first; pair < end; pair++) {
        int i = kin.parent + pair;
        float own = parents[i];
        float leaning = own + kin.y_lean * y_weights[kin.y_face + pair] *
                                  (parents[kin.y_neighbour + pair] - own);
        row->z[0][pair] = leaning + kin.x_lean * x_weights[i] * (parents[i - 1] - own);
        row->z[1][pair] = leaning + kin.x_lean * x_weights[i + 1] * (parents[i + 1] - own);
    }
    vector_for (int pair = first; pair < end; pair++) {
        load_cell(j, t.first_x + 2 * pair, y, 0, pair, row);
        load_cell(j, t.first_x + 2 * pair + 1, y, 1, pair, row);
    }
}

NATIVE_PART void load_row(job j, tile t, int place, tile_row *row) {
    lattice l = j.params.fine.cells;
    int y = place_or_ghost(place, l.rows, l.wraps.y);
    int first = max(1 - t.first_x / 2, FIRST_PAIR);
    int last_parent = y < l.rows ? j.params.coarse.cells.columns - 1 : 0;
    int end = clamp(last_parent - t.first_x / 2, first, t.loaded_end);
    for (int pair = FIRST_PAIR; pair < first; pair++)
        load_outer_pair(j, t, y, pair, row);
    for (int pair = end; pair < t.loaded_end; pair++)
        load_outer_pair(j, t, y, pair, row);
    if (end > first)
        load_inner_pairs(j, t, y, first, end, row);
}

// Closed cells and ghosts get no rate, and stay at zero.
NATIVE_PART void find_rates(lattice l, tile t, tile_row *row, const tile_row *above) {
    int end_x = l.wraps.x > 0 ? INT32_MAX : l.columns;
    unrolled_for (int parity = 0; parity < 2; parity++) {
        const float *right = &row->left[1 - parity][parity];
        vector_for (int i = FIRST_PAIR; i < t.relaxed_end; i++) {
            float rate = relaxation_rate(row->left[parity][i], right[i], row->below[parity][i],
                                         above->below[parity][i]);
            rate = t.first_x + 2 * i + parity < end_x ? rate : 0;
            row->rate[parity][i] = rate;
            row->z[parity][i] = rate > 0 ? row->z[parity][i] : 0;
        }
    }
}

NATIVE_PART void relax_row(tile t, const tile_row *below, tile_row *row, const tile_row *above,
                           int parity, float share) {
    float *z = row->z[parity];
    const float *beside = &row->z[1 - parity][parity];
    const float *right = &row->left[1 - parity][parity];
    for (int first = FIRST_PAIR; first < t.relaxed_end; first += LANES) {
        vector_for (int i = first; i < first + LANES; i++) {
            float own = z[i];
            float across =
                row->left[parity][i] * (beside[i - 1] - own) + right[i] * (beside[i] - own);
            float up = row->residual[parity][i] +
                       row->below[parity][i] * (below->z[parity][i] - own) +
                       above->below[parity][i] * (above->z[parity][i] - own);
            z[i] = own + share * row->rate[parity][i] * (across + up);
        }
    }
}

NATIVE_PART void store_row(const tile_row *row, int first_pair, int width, float *target) {
    const float *even = &row->z[0][first_pair];
    const float *odd = &row->z[1][first_pair];
    vector_for (long i = 0; i < width / 2; i++) {
        target[2 * i] = even[i];
        target[2 * i + 1] = odd[i];
    }
    if (width % 2 == 1)
        target[width - 1] = even[width / 2];
}

NATIVE_PART int halo_start(int first, float wraps) {
    return wraps > 0 ? first - HALO : max(first - HALO, 0);
}

NATIVE_PART int halo_end(int end, int count, float wraps) {
    return wraps > 0 ? end + HALO : min(end + HALO, count);
}

NATIVE_PART tile tile_of(lattice l, int x, int end_x) {
    int first = halo_start(x, l.wraps.x);
    int width = halo_end(end_x, l.columns, l.wraps.x) - first;
    int vectors = (width + 2 * LANES - 1) / (2 * LANES);
    return (tile){first - 2 * FIRST_PAIR, FIRST_PAIR + width / 2 + 1, FIRST_PAIR + vectors * LANES};
}

NATIVE_PART tile_row *ring_row(tile_row *ring, int y) {
    return &ring[(uint)y % RING_ROWS];
}

NATIVE_PART void relax_tile(job j, int x, int end_x, band own) {
    lattice l = j.params.fine.cells;
    tile t = tile_of(l, x, end_x);
    int first = halo_start(own.first_row, l.wraps.y);
    int end = halo_end(own.end_row, l.rows, l.wraps.y);
    tile_row ring[RING_ROWS] = {0};

    for (int front = first - 1; front < own.end_row + HALF_SWEEPS - 1; front++) {
        if (front < end)
            load_row(j, t, front + 1, ring_row(ring, front + 1));
        if (front >= first && front < end)
            find_rates(l, t, ring_row(ring, front), ring_row(ring, front + 1));
        for (int half_sweep = 0; half_sweep < HALF_SWEEPS; half_sweep++) {
            int y = front - half_sweep;
            if (y >= first && y < end)
                relax_row(t, ring_row(ring, y - 1), ring_row(ring, y), ring_row(ring, y + 1),
                          front & 1, relaxation(half_sweep));
        }
        int done = front - (HALF_SWEEPS - 1);
        if (done >= own.first_row)
            store_row(ring_row(ring, done), (x - t.first_x) / 2, end_x - x,
                      &j.target[lattice_index(l, x, done)]);
    }
}

NATIVE_PART void relax_band(job j, band rows) {
    for (int x = 0; x < rows.width; x += TILE_COLUMNS)
        relax_tile(j, x, min(x + TILE_COLUMNS, rows.width), rows);
}

WIDE_NATIVE(pressure_relax) {
    job j = {params, k.x_weights, k.y_weights, k.correction, k.residual, .target = k.correction};
    if (k.progress->is_done == 0)
        relax_band(j, rows);
}

WIDE_NATIVE(pressure_polish) {
    job j = {params, k.x_weights, k.y_weights, k.correction, k.residual, true, k.cuts, k.search};
    if (k.progress->is_done == 0)
        relax_band(j, rows);
}
