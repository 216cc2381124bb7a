// The vorticity at a cell. Reads `velocity`, with its ghosts.
#ifndef SHADERS_GRID_FLOW_CELL_CURL_H
#define SHADERS_GRID_FLOW_CELL_CURL_H

// The mean of the curls at its corners.
FORMULA float cell_curl(READS(float, velocity), lattice l, float aspect, int x, int y) {
    int u = face_index(l, 0, x, y);
    int v = face_index(l, 1, x, y);
    float v_right = velocity[v + 1] + velocity[v + l.stride + 1];
    float v_left = velocity[v - 1] + velocity[v + l.stride - 1];
    float u_above = velocity[u + l.stride] + velocity[u + l.stride + 1];
    float u_below = velocity[u - l.stride] + velocity[u - l.stride + 1];
    return 0.25f * ((v_right - v_left) / aspect - (u_above - u_below) * aspect);
}

#endif
