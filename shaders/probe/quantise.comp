#version 460
#include "shaders/probe/kernels.h"

layout(local_size_x = 32, local_size_y = 8) in;
BIND(probe_quantise)

// The nth element of a row.
uint element(int n, int y) {
    int x = n / params.view.channel_count;
    if (x >= params.view.cells.columns)
        return 0u;
    int cell = lattice_index(params.view.cells, x, y);
    float value = VIEW_VALUE(values, params.view, cell, n % params.view.channel_count);
    return uint(quantise(value, 1.0 / step_size[0])) & 0xffffu;
}

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    int items = (params.view.cells.columns + 1) / 2;
    if (at.x >= items || at.y >= params.view.cells.rows)
        return;

    int channels = params.view.channel_count;
    for (int pair = at.x * channels; pair < (at.x + 1) * channels; pair++)
        elements[at.y * items * channels + pair] =
            element(2 * pair, at.y) | element(2 * pair + 1, at.y) << 16;
}
