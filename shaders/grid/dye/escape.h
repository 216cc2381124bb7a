// The work of dye_escape on one face of an edge. Edges are numbered as their bits are.
#ifndef SHADERS_GRID_DYE_ESCAPE_H
#define SHADERS_GRID_DYE_ESCAPE_H

#include "shaders/grid/dye/tally.h"
#include "shaders/grid/trace.h"

#define MAX_ESCAPE_SAMPLES 16

// What leaves in a step lay along the path that ends at the face: one cell for each cell of
// `outflow`, and a part of the last.
FORMULA vec4 dye_along(READS(uint, cells), READS(vec4, dye), lattice l, vec2 p, vec2 departure,
                       float outflow) {
    float piece = max(1.0f, outflow / to_float(MAX_ESCAPE_SAMPLES));
    vec4 sum = NO_DYE;
    for (int i = 0; i < MAX_ESCAPE_SAMPLES && to_float(i) * piece < outflow; i++) {
        float amount = min(piece, outflow - to_float(i) * piece);
        float share = (to_float(i) * piece + 0.5f * amount) / outflow;
        int index = lattice_index_at(l, moved(p, moved(departure, p, -1.0f), share));
        if (cell_is_fluid(cells[index]))
            sum += dye[index] * amount;
    }
    return sum;
}

FORMULA void escape_through(READS(float, velocity), READS(uint, cells), READS(vec4, dye),
                            WRITES(fixed_sum, tallies), carrier c, int edge, int place) {
    lattice l = c.carried;
    bool is_upright = edge < 2;
    bool is_far = (edge & 1) == 1;
    if (!edges_have(c.passing_edges, edge) || place >= (is_upright ? l.rows : l.columns))
        return;

    float along = to_float(place) + 0.5f;
    float across = is_far ? to_float(is_upright ? l.columns : l.rows) : 0.0f;
    vec2 p = vec2(is_upright ? across : along, is_upright ? along : across);
    vec2 start = velocity_at(PASS(velocity), c, p);
    float outflow = (is_upright ? start.x : start.y) * (is_far ? 1.0f : -1.0f);
    uint cell = cells[lattice_index_at(l, p)];
    if (!cell_is_fluid(cell) || outflow <= 0.0f)
        return;

    vec2 departure = trace_carefully(PASS(velocity), PASS(cells), c, p, start);
    tally(PASS(tallies), cell_region(cell), TALLY_MISSING,
          dye_along(PASS(cells), PASS(dye), l, p, departure, outflow));
}

#endif
