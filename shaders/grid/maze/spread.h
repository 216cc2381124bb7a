// The work of maze_spread on one cell.
#ifndef SHADERS_GRID_MAZE_SPREAD_H
#define SHADERS_GRID_MAZE_SPREAD_H

// Across an edge that is not joined it is a ghost's, whose label is 0 and whose potential is zero.
FORMULA float potential_at(READS(int, labels), READS(float, potentials), lattice l, int x, int y) {
    int column = l.wraps.x > 0.0f ? place_within(x, l.columns, 1.0f) : x;
    int row = l.wraps.y > 0.0f ? place_within(y, l.rows, 1.0f) : y;
    return potentials[labels[lattice_index(l, column, row)]];
}

FORMULA float inflow_from_chunks(READS(int, labels), READS(float, potentials),
                                 READS(float, x_weights), READS(float, y_weights), lattice l, int x,
                                 int y) {
    int i = lattice_index(l, x, y);
    float own = potentials[labels[i]];
    return x_weights[i] * (potential_at(PASS(labels), PASS(potentials), l, x - 1, y) - own) +
           x_weights[i + 1] * (potential_at(PASS(labels), PASS(potentials), l, x + 1, y) - own) +
           y_weights[i] * (potential_at(PASS(labels), PASS(potentials), l, x, y - 1) - own) +
           y_weights[i + l.stride] *
               (potential_at(PASS(labels), PASS(potentials), l, x, y + 1) - own);
}

#endif
