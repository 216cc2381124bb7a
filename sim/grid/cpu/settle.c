// The native body of dye_settle, in shaders/grid/dye/kernels.h.

#include "shaders/grid/dye/kernels.h"

#include "shaders/grid/dye/settle.h"
#include "sim/compute/native.h"
#include "sim/grid/cpu/stretch.h"

NATIVE_PART void stroke_row(settle_params p, const uint *cells, brush b, int mode, int y,
                            vec4 *row) {
    const uint *row_cells = &cells[lattice_index(p.dye, 0, y)];
    float weights[STRETCH_LENGTH];
    for (int first_x = b.reach.x0; first_x < b.reach.x1; first_x += STRETCH_LENGTH) {
        int length = min(b.reach.x1 - first_x, STRETCH_LENGTH);
        vector_for (int i = 0; i < length; i++)
            weights[i] = stroke_weight(b.outline, mode, cell_center(p.cell_size, first_x + i, y));
        if (p.has_solids) {
            vector_for (int i = 0; i < length; i++)
                weights[i] *= (int)cell_is_fluid(row_cells[first_x + i]) &
                              stroke_reaches_cell(cells, p, b.outline, first_x + i, y);
        }
        for (int i = 0; i < length; i++)
            row[first_x + i] += b.value * weights[i];
    }
}

NATIVE_PART void brush_row(settle_params p, dye_settle_args k, brush b, int y, vec4 *row) {
    if (b.mode == BRUSH_DAB)
        stroke_row(p, k.cells, b, BRUSH_DAB, y, row);
    if (b.mode == BRUSH_LINE)
        stroke_row(p, k.cells, b, BRUSH_LINE, y, row);
    for (int x = b.reach.x0; x < b.reach.x1 && !is_stroke(b.mode); x++) {
        if (cell_is_fluid(k.cells[lattice_index(p.dye, x, y)]))
            row[x] = cover_cell(k.pool, b, cell_center(p.cell_size, x, y), row[x]);
    }
}

NATIVE(dye_settle) {
    for (int y = rows.first_row; y < rows.end_row; y++) {
        const uint *cells = &k.cells[lattice_index(params.dye, 0, y)];
        const vec4 *carried = &k.carried[lattice_index(params.dye, 0, y)];
        vec4 *row = &k.dye[lattice_index(params.dye, 0, y)];
        for (int x = 0; x < rows.width; x++)
            row[x] = cell_is_fluid(cells[x]) ? settle_cell(k.shares, cell_region(cells[x]), row[x],
                                                           carried[x], params.keep)
                                             : NO_DYE;

        for (int i = 0; i < params.brush_count; i++) {
            if (window_has_row(k.brushes[i].reach, y))
                brush_row(params, k, k.brushes[i], y, row);
        }
    }
}
