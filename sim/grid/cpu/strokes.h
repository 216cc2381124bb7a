// The weight of a stroke along a stretch, for the dye or for the faces of one axis.
#pragma once

#include "shaders/grid/brush.h"
#include "sim/grid/cpu/stretch.h"

typedef struct stroked {
    lattice lattice;
    vec2 cell_size;
    vec2 offset;       // Of a value from its cell's corner, in cells.
    const uint *cells; // NULL if there are no solids.
} stroked;

NATIVE_PART vec2 stroked_position(stroked on, int x, int y) {
    return vec2((to_float(x) + on.offset.x) * on.cell_size.x,
                (to_float(y) + on.offset.y) * on.cell_size.y);
}

NATIVE_PART void weigh_in_mode(stroked on, figure f, int mode, stretch s, float *weights) {
    vector_for (int i = 0; i < s.length; i++)
        weights[i] = stroke_weight(f, mode, stroked_position(on, s.x + i, s.y));
    if (!on.cells)
        return;

    const uint *row = &on.cells[lattice_index(on.lattice, s.x, s.y)];
    uint middle = on.cells[stroke_source_index(f, BRUSH_DAB, f.center, on.lattice, on.cell_size)];
    vector_for (int i = 0; i < s.length; i++) {
        vec2 p = stroked_position(on, s.x + i, s.y);
        uint source = mode == BRUSH_DAB
                          ? middle
                          : on.cells[stroke_source_index(f, mode, p, on.lattice, on.cell_size)];
        float weight = weights[i];
        weights[i] = stroke_reaches(source, row[i]) ? weight : 0;
    }
}

NATIVE_PART void weigh_stroke(stroked on, const brush *b, stretch s, float *weights) {
    if (b->mode == BRUSH_DAB)
        weigh_in_mode(on, b->outline, BRUSH_DAB, s, weights);
    else
        weigh_in_mode(on, b->outline, BRUSH_LINE, s, weights);
}
