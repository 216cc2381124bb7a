#version 460
#include "shaders/grid/flow/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(flow_curl)

#include "shaders/grid/flow/curl.h"

void main() {
    lattice l = params.grid;
    ivec2 item = ivec2(gl_GlobalInvocationID.xy);
    if (item.x > l.columns + 1 || item.y > l.rows + 1)
        return;
    int x = curl_place(item.x, l.columns);
    int y = curl_place(item.y, l.rows);
    curl[lattice_index(l, x, y)] = lattice_has(l, x, y)
                                       ? confined_curl(PASS(velocity), PASS(cells), params, x, y)
                                       : curl_within(PASS(velocity), PASS(cells), params, x, y);
}
