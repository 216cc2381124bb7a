// The native body of dye_settle, in shaders/grid/dye/kernels.h.

#include "shaders/grid/dye/kernels.h"

#include "shaders/grid/dye/settle.h"
#include "sim/grid/cpu/strokes.h"

NATIVE_PART void stroke_row(settle_params p, const uint *cells, const brush *b, int y, vec4 *row) {
    stroked on = {p.dye, p.cell_size, {0.5f, 0.5f}, p.has_solids ? cells : NULL};
    const uint *row_cells = &cells[lattice_index(p.dye, 0, y)];
    vec4 added = b->value;
    float weights[STRETCH_LENGTH];
    for (int x = b->reach.x0; x < b->reach.x1; x += STRETCH_LENGTH) {
        stretch s = stretch_at(x, y, b->reach.x1);
        weigh_stroke(on, b, s, weights);
        vector_for (int i = 0; i < s.length; i++)
            weights[i] *= cell_is_fluid(row_cells[x + i]) ? 1.0f : 0.0f;
        for (int i = 0; i < s.length; i++)
            row[x + i] += added * weights[i];
    }
}

NATIVE_PART void cover_row(settle_params p, dye_settle_args k, brush b, int y, vec4 *row) {
    for (int x = b.reach.x0; x < b.reach.x1; x++) {
        if (cell_is_fluid(k.cells[lattice_index(p.dye, x, y)]))
            row[x] = cover_cell(k.pool, b, cell_center(p.cell_size, x, y), row[x]);
    }
}

enum {
    SETTLED_TOGETHER = 32
};

// Whether the cells are all fluid, and of one region.
NATIVE_PART bool are_alike(const uint *cells, int count) {
    int region = cell_region(cells[0]);
    int unlike = 0;
#pragma omp simd reduction(| : unlike)
    for (int i = 0; i < count; i++)
        unlike |= (cell_region(cells[i]) ^ region) | !cell_is_fluid(cells[i]);
    return unlike == 0;
}

NATIVE_PART void settle_cells(READS(vec4, shares), float keep, const uint *cells,
                              READS(vec4, carried), WRITES(vec4, dye), int count) {
    if (count == SETTLED_TOGETHER && are_alike(cells, SETTLED_TOGETHER)) {
        int region = cell_region(cells[0]);
        unrolled_for (int i = 0; i < SETTLED_TOGETHER; i++)
            dye[i] = settle_cell(shares, region, dye[i], carried[i], keep);
        return;
    }
    for (int i = 0; i < count; i++)
        dye[i] = cell_is_fluid(cells[i])
                     ? settle_cell(shares, cell_region(cells[i]), dye[i], carried[i], keep)
                     : NO_DYE;
}

WIDE_NATIVE(dye_settle) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        const uint *cells = &k.cells[lattice_index(params.dye, 0, y)];
        const vec4 *carried = &k.carried[lattice_index(params.dye, 0, y)];
        vec4 *row = &k.dye[lattice_index(params.dye, 0, y)];
        for (int x = 0; x < rows.width; x += SETTLED_TOGETHER)
            settle_cells(k.shares, params.keep, &cells[x], &carried[x], &row[x],
                         min(rows.width - x, (int)SETTLED_TOGETHER));

        for (int i = 0; i < params.brush_count; i++) {
            const brush *b = &k.brushes[i];
            if (!window_has_row(b->reach, y))
                continue;
            if (is_stroke(b->mode))
                stroke_row(params, k.cells, b, y, row);
            else
                cover_row(params, k, *b, y, row);
        }
    }
}
