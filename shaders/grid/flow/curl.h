// The work of flow_curl on one cell.
#ifndef SHADERS_GRID_FLOW_CURL_H
#define SHADERS_GRID_FLOW_CURL_H

// The mean of the curls at its corners. It is zero beside a solid or an edge, where a difference
// would reach through a wall or out of the world.
FORMULA float curl_at(READS(float, velocity), READS(uint, cells), curl_params p, int x, int y) {
    lattice l = p.grid;
    int u = face_index(l, 0, x, y);
    int v = face_index(l, 1, x, y);
    float v_right = velocity[v + 1] + velocity[v + l.stride + 1];
    float v_left = velocity[v - 1] + velocity[v + l.stride - 1];
    float u_above = velocity[u + l.stride] + velocity[u + l.stride + 1];
    float u_below = velocity[u - l.stride] + velocity[u - l.stride + 1];
    float curl = 0.25f * ((v_right - v_left) / p.aspect - (u_above - u_below) * p.aspect);

    int from_edge = min(min(x, l.columns - 1 - x), min(y, l.rows - 1 - y));
    return min(cell_clearance(cells[u]) - 1, from_edge) > 0 ? curl : 0.0f;
}

#endif
