// The work of ghosts_wrap on one ghost. The corners belong to the bottom and top edges.
#ifndef SHADERS_GRID_GHOSTS_WRAP_H
#define SHADERS_GRID_GHOSTS_WRAP_H

FORMULA void wrap_ghost(WRITES(float, values), wrap_params p, int which_edge, int item) {
    lattice l = p.grid;
    ghost g = ghost_at(l, which_edge, item);
    if (which_edge < 2 ? item == 0 || item > l.rows : item > l.columns + 1)
        return;

    int to = lattice_index(l, g.x, g.y);
    int from = lattice_index(l, l.wraps.x > 0.0f ? place_within(g.x, l.columns, 1.0f) : g.x,
                             l.wraps.y > 0.0f ? place_within(g.y, l.rows, 1.0f) : g.y);
    for (int plane = 0; plane < p.planes && from != to; plane++)
        values[to + plane * lattice_size(l)] = values[from + plane * lattice_size(l)];
}

#endif
