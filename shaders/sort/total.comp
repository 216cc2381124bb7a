#version 460
#include "shaders/sort/kernels.h"

BIND(sort_total)

#include "shaders/sort/prefix.glsl"

void main() {
    int tile = int(gl_WorkGroupID.y);
    int end = min((tile + 1) * SCAN_TILE, params);
    int sum = 0;
    for (int i = tile * SCAN_TILE + int(gl_LocalInvocationIndex); i < end; i += lanes)
        sum += counts[i];
    sum = sum_of_all(sum);
    if (gl_LocalInvocationIndex == 0)
        totals[tile] = sum;
}
