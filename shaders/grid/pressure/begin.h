// The work of pressure_begin on one cell, and on one ghost.
#ifndef SHADERS_GRID_PRESSURE_BEGIN_H
#define SHADERS_GRID_PRESSURE_BEGIN_H

FORMULA float cell_inflow(READS(float, velocity), lattice l, int u) {
    int v = u + lattice_size(l);
    return (velocity[u] - velocity[u + 1]) + (velocity[v] - velocity[v + l.stride]);
}

// Of a ghost after the last column or row, and the one across the world from it.
FORMULA void clear_ghosts(WRITES(float, residual), WRITES(float, search),
                          WRITES(float, last_search), lattice l, int x, int y) {
    int own = lattice_index(l, x, y);
    int across = lattice_index(l, x == l.columns ? -1 : x, y);
    int below = lattice_index(l, x, y == l.rows ? -1 : y);
    residual[own] = 0.0f;
    for (int plane = 0; plane <= lattice_size(l); plane += lattice_size(l)) {
        search[plane + own] = search[plane + across] = search[plane + below] = 0.0f;
        last_search[plane + own] = last_search[plane + across] = last_search[plane + below] = 0.0f;
    }
}

#endif
