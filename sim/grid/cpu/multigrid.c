// Native bodies of the multigrid cycle in shaders/grid/pressure/kernels.h.

#include "shaders/grid/pressure/kernels.h"

#include "shaders/grid/pressure/coarsen.h"
#include "shaders/grid/pressure/transfer.h"
#include "shaders/grid/pressure/weigh.h"
#include "sim/compute/native.h"

// A tile and its halo go through all the sweeps in the cache, apart from other threads' tiles.
enum {
    TILE_COLUMNS = 256,
    TILE_ROWS = 2 * RELAXED_TILE,
    MARGIN = HALO + 1,
    TILE_STRIDE = TILE_COLUMNS + 2 * MARGIN,
    TILE_SIZE = TILE_STRIDE * (TILE_ROWS + 2 * MARGIN),
    MAX_LEVELS = 16,
};

typedef struct tile {
    int x0;
    int y0;
    int x1;
    int y1;
} tile;

NATIVE(pressure_weigh) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            weigh_faces(k.cells, k.x_weights, k.y_weights, params, x, y);
    }
}

NATIVE(pressure_coarsen) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        for (int x = 0; x < rows.width; x++)
            coarsen_faces(k.x_weights, k.y_weights, params, x, y);
    }
}

NATIVE_PART void restrict_rows(level_params p, float *residual, int first_row, int end_row) {
    for (int y = first_row; y < end_row; y++) {
        const float *fine = &residual[lattice_index(p.fine.cells, 0, 2 * y)];
        float *coarse = &residual[lattice_index(p.coarse.cells, 0, y)];
        vector_for (int x = 0; x < p.coarse.cells.columns; x++)
            coarse[x] = CHILDREN_SUM(fine, 2 * x, p.fine.cells.stride);
    }
}

NATIVE(pressure_restrict) {
    if (k.progress->is_done == 0)
        restrict_rows(params, k.residual, rows.first_row, rows.end_row);
}

NATIVE_PART tile widened(tile t, int by, lattice l) {
    return (tile){max(t.x0 - by, 0), max(t.y0 - by, 0), min(t.x1 + by, l.columns),
                  min(t.y1 + by, l.rows)};
}

// The index in a tile's own memory of cell (0, y), which may itself lie outside it.
NATIVE_PART int tile_row(tile t, int y) {
    return (y - t.y0 + MARGIN) * TILE_STRIDE - t.x0 + MARGIN;
}

NATIVE_PART float interpolated(level_params p, pressure_relax_args k, int x, int y) {
    kinship kin = kinship_of(p, x, y);
    return INTERPOLATED(k.correction, k.x_weights, k.y_weights, kin);
}

// Away from the last column the leans are constant, and a parent's two children are done together.
NATIVE_PART void interpolate_row(level_params p, pressure_relax_args k, tile t, tile area, int y,
                                 float *z) {
    int row = tile_row(t, y);
    int first_parent = area.x0 / 2;
    int end_parent = max(min(area.x1 / 2, p.coarse.cells.columns - 1), first_parent);
    kinship kin = kinship_of(p, 0, y);
    const float *parents = &k.correction[kin.parent];
    const float *neighbours = &k.correction[kin.y_neighbour];
    const float *x_weights = &k.x_weights[kin.parent];
    const float *y_weights = &k.y_weights[kin.y_face];
    vector_for (int x = first_parent; x < end_parent; x++) {
        float own = parents[x];
        float leaning = own + kin.y_lean * y_weights[x] * (neighbours[x] - own);
        z[row + 2 * x] = leaning + kin.x_lean * x_weights[x] * (parents[x - 1] - own);
        z[row + 2 * x + 1] = leaning + kin.x_lean * x_weights[x + 1] * (parents[x + 1] - own);
    }
    for (int x = 2 * end_parent; x < area.x1; x++)
        z[row + x] = interpolated(p, k, x, y);
}

// Computes every cell and keeps those of one colour, which is faster than skipping the others.
NATIVE_PART void half_sweep(lattice l, pressure_relax_args k, tile t, tile area, int colour,
                            const float *restrict z, float *restrict next) {
    for (int y = area.y0; y < area.y1; y++) {
        int row = tile_row(t, y);
        const float *x_weights = &k.x_weights[lattice_index(l, 0, y)];
        const float *y_weights = &k.y_weights[lattice_index(l, 0, y)];
        const float *residual = &k.residual[lattice_index(l, 0, y)];
        vector_for (int x = area.x0; x < area.x1; x++) {
            float left = x_weights[x];
            float right = x_weights[x + 1];
            float below = y_weights[x];
            float above = y_weights[x + l.stride];
            float own = z[row + x];
            float excess =
                residual[x] + left * (z[row + x - 1] - own) + right * (z[row + x + 1] - own) +
                below * (z[row + x - TILE_STRIDE] - own) + above * (z[row + x + TILE_STRIDE] - own);
            float relaxed = own + relaxation_rate(left, right, below, above) * excess;
            next[row + x] = ((x + y) & 1) == colour ? relaxed : own;
        }
    }
}

// Zeros round the area stand for the ghosts.
NATIVE_PART void clear_ring(tile t, tile area, float *z) {
    size_t row_bytes = (size_t)(area.x1 - area.x0) * sizeof *z;
    memset(&z[tile_row(t, area.y0 - 1) + area.x0], 0, row_bytes);
    memset(&z[tile_row(t, area.y1) + area.x0], 0, row_bytes);
    for (int y = area.y0; y < area.y1; y++) {
        z[tile_row(t, y) + area.x0 - 1] = 0;
        z[tile_row(t, y) + area.x1] = 0;
    }
}

NATIVE_PART void relax_tile(level_params p, pressure_relax_args k, tile t) {
    float red[TILE_SIZE];
    float black[TILE_SIZE];
    lattice l = p.fine.cells;
    tile area = widened(t, HALO, l);
    clear_ring(t, area, red);
    clear_ring(t, area, black);
    for (int y = area.y0; y < area.y1; y++) {
        if (level_is_coarsest(p.fine))
            memset(&black[tile_row(t, y)], 0, (size_t)l.columns * sizeof *black);
        else
            interpolate_row(p, k, t, area, y, black);
    }

    for (int halo = HALO; halo > 0; halo -= 2) {
        half_sweep(l, k, t, widened(t, halo - 1, l), 0, black, red);
        half_sweep(l, k, t, widened(t, halo - 2, l), 1, red, black);
    }
    for (int y = t.y0; y < t.y1; y++)
        memcpy(&k.correction[lattice_index(l, t.x0, y)], &black[tile_row(t, y) + t.x0],
               (size_t)(t.x1 - t.x0) * sizeof *black);
}

NATIVE_PART void relax_rows(level_params p, pressure_relax_args k, int first_row, int end_row) {
    int columns = p.fine.cells.columns;
    for (int y = first_row; y < end_row; y += TILE_ROWS) {
        for (int x = 0; x < columns; x += TILE_COLUMNS)
            relax_tile(p, k,
                       (tile){x, y, min(x + TILE_COLUMNS, columns), min(y + TILE_ROWS, end_row)});
    }
}

NATIVE(pressure_relax) {
    if (k.progress->is_done == 0)
        relax_rows(params, k, rows.first_row, rows.end_row);
}

NATIVE(pressure_summit) {
    if (k.progress->is_done == 1)
        return;

    level_params pairs[MAX_LEVELS] = {params};
    int height = 0;
    for (; !level_is_coarsest(pairs[height].fine); height++) {
        level coarse = pairs[height].coarse;
        restrict_rows(pairs[height], k.residual, 0, coarse.cells.rows);
        pairs[height + 1] = (level_params){coarse, level_coarser(coarse), params.metric};
    }

    pressure_relax_args relax = {k.progress, k.x_weights, k.y_weights, k.residual, k.correction};
    for (; height >= 0; height--)
        relax_rows(pairs[height], relax, 0, pairs[height].fine.cells.rows);
}
